export const performance = { now: Date.now };
