import { airbnb } from './airbnb.ts';
import { apple } from './apple.ts';
import { claude } from './claude.ts';
import { linear } from './linear.ts';
import { stripe } from './stripe.ts';

export const presets = { airbnb, apple, claude, linear, stripe };
