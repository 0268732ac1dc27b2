// Model-written requests for measuring. Do not tune on them: if you do, replace them before you quote a figure.
import { added, node, place, remove } from './page-tree.js';

function bookClub() {
  const heading = node('Heading', {}, 'Riverside Book Club');
  const badge = node('Badge', {}, 'Free');
  const when = node('Text', {}, 'We meet on Thursdays.');
  const faq = node('Faq', { question: 'Can I bring a friend?' }, 'Yes, of course.');
  const city = node('Field', { label: 'City' });
  const button = node('Button', {}, 'Reserve a seat');
  return { root: node('Page', {}, [heading, badge, when, faq, city, button]), heading, badge, when, faq, city, button };
}

function repairShop() {
  const note = node('Text', {}, 'Most repairs take one day.');
  const image = node('Image', { alt: 'Our workshop' });
  const section = node('Section', { title: 'Bike repairs' }, [note, image]);
  const model = node('Field', { label: 'Bike model' });
  const problem = node('Field', { label: 'Problem', type: 'textarea' });
  const form = node('Form', { submitLabel: 'Book' }, [model, problem]);
  return { root: node('Page', {}, [section, form]), note, image, section, model, problem, form };
}

export const pages = [
  {
    build: bookClub,
    edits: {
      'Make the heading read "Hillside Readers"': (p) => (p.heading.children = 'Hillside Readers'),
      'change the badge to Members only': (p) => (p.badge.children = 'Members only'),
      'We meet on Mondays now, please fix the text': (p) => (p.when.children = 'We meet on Mondays.'),
      'Relabel the City field as "Town"': (p) => (p.city.props.label = 'Town'),
      'Link the button to /signup': (p) => (p.button.props.href = '/signup'),
      'Take out the FAQ': (p) => remove(p.root, p.faq),
      'Add the text "Tea is provided." below the heading': (p) =>
        place(p.root, added('Text', {}, 'Tea is provided.'), 'after', p.heading),
      'Move the badge before the heading': (p) => place(p.root, p.badge, 'before', p.heading),
    },
    questions: ['Good morning', 'Which day does the club meet?'],
  },
  {
    build: repairShop,
    edits: {
      'The section title should be "Cycle servicing"': (p) => (p.section.props.title = 'Cycle servicing'),
      'Change the sentence about repairs to "Ready in an hour."': (p) => (p.note.children = 'Ready in an hour.'),
      'Problem has to be a required field': (p) => (p.problem.props.required = true),
      'Can you delete the image?': (p) => remove(p.root, p.image),
      'remove the bike model input': (p) => remove(p.root, p.model),
      'Add a field labelled "Postcode" before the problem field': (p) =>
        place(p.root, added('Field', { label: 'Postcode' }), 'before', p.problem),
      'Add a "Directions" button at the bottom of the page': (p) =>
        p.root.children.push(added('Button', {}, 'Directions')),
      'Put the form above the section': (p) => place(p.root, p.form, 'before', p.section),
    },
    questions: ['How many fields does the form have?', 'What can you do?'],
  },
];

export const newPages = ['Create a page for my pottery studio', 'I need a contact form'];
