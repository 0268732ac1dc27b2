import { runCase } from './contract.ts';

const violations = [];
addEventListener('securitypolicyviolation', (event) => violations.push(event.blockedURI));

// Code that the driver injects is exempt from the policy, so the page runs everything from a task of its own.
const later = (work) => new Promise((resolve) => setTimeout(resolve)).then(work);

Object.assign(globalThis, {
  violations,
  runCase: (name) => later(() => runCase(name, location.origin)),
  tryEval: () => later(() => new Function('return "allowed"')()).catch(() => 'refused'),
});
