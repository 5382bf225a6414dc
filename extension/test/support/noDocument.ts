// Lets code that asks whether a value is the window or a node load in Node, where the answer is always no.

Object.assign(globalThis, { window: {}, Node: class {}, Element: class {} });
