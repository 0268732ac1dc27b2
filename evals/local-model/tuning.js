// Model-written requests that the small model's prompt was tuned on.
import { added, node, place, remove } from './page-tree.js';

function bakery() {
  const heading = node('Heading', {}, 'Corner Bakery');
  const intro = node('Text', {}, 'Fresh bread every morning.');
  const hours = node('Text', {}, 'Open from 7 to 3.');
  const card = node('Card', { title: 'Visit us' }, [hours]);
  const email = node('Field', { label: 'Email' });
  const button = node('Button', {}, 'Order');
  return { root: node('Page', {}, [heading, intro, card, email, button]), heading, intro, hours, card, email, button };
}

function gym() {
  const button = node('Button', {}, 'Join today');
  const hero = node('Hero', { title: 'Get stronger', subtitle: 'Classes for every level' }, [button]);
  const plan = node('Plan', { name: 'Monthly', price: '$30' });
  const name = node('Field', { label: 'Your name' });
  const phone = node('Field', { label: 'Phone', type: 'tel' });
  const form = node('Form', { submitLabel: 'Send' }, [name, phone]);
  const quote = node('Quote', { author: 'Sam' }, 'Best gym in town.');
  return { root: node('Page', {}, [hero, plan, form, quote]), button, hero, plan, name, phone, form, quote };
}

export const pages = [
  {
    build: bakery,
    edits: {
      'Change the heading to "Maple Street Bakery"': (p) => (p.heading.children = 'Maple Street Bakery'),
      'The button should say Order now': (p) => (p.button.children = 'Order now'),
      'Update the opening hours to "Open from 6 to 2."': (p) => (p.hours.children = 'Open from 6 to 2.'),
      'Rename the card to "Find us"': (p) => (p.card.props.title = 'Find us'),
      'Make the email field required': (p) => (p.email.props.required = true),
      'Disable the order button': (p) => (p.button.props.disabled = true),
      'Delete the email field': (p) => remove(p.root, p.email),
      'Get rid of the line about fresh bread': (p) => remove(p.root, p.intro),
      'Add a button "Call us" at the end': (p) => p.root.children.push(added('Button', {}, 'Call us')),
      'Add a Phone field after the email field': (p) =>
        place(p.root, added('Field', { label: 'Phone' }), 'after', p.email),
      'Put a badge saying "New" above the heading': (p) =>
        place(p.root, added('Badge', {}, 'New'), 'before', p.heading),
      'Move the button above the card': (p) => place(p.root, p.button, 'before', p.card),
    },
    questions: ['Hi there!', 'What does the button say?'],
  },
  {
    build: gym,
    edits: {
      'Change the headline to "Lift with us"': (p) => (p.hero.props.title = 'Lift with us'),
      'set the subtitle to Open all night': (p) => (p.hero.props.subtitle = 'Open all night'),
      'The monthly plan now costs $35': (p) => (p.plan.props.price = '$35'),
      'Change "Your name" to "Full name"': (p) => (p.name.props.label = 'Full name'),
      'Replace "Join today" with "Start free"': (p) => (p.button.children = 'Start free'),
      'Give the phone field the placeholder "555 0100"': (p) => (p.phone.props.placeholder = '555 0100'),
      'Make the join button secondary': (p) => (p.button.props.variant = 'secondary'),
      'Remove the quote': (p) => remove(p.root, p.quote),
      "We don't need the phone field": (p) => remove(p.root, p.phone),
      'Add an Age field to the form': (p) => p.form.children.push(added('Field', { label: 'Age' })),
      'Insert a heading "Prices" before the plan': (p) =>
        place(p.root, added('Heading', {}, 'Prices'), 'before', p.plan),
      'Move the plan below the form': (p) => place(p.root, p.plan, 'after', p.form),
    },
    questions: ['How much is the monthly plan?', 'What is a component?', 'thanks, looks good'],
  },
];

export const newPages = ['make me a simple page', 'Build a landing page for a dog walking service'];
