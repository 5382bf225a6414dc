// The parts of the language that the extension's Chrome has and Node 20 lacks, as far as the tested code uses them.

Promise.withResolvers ??= () => {
  const resolvers = {};
  resolvers.promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
  return resolvers;
};

Map.groupBy ??= (items, keyOf) => {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    groups.set(key, [...(groups.get(key) ?? []), item]);
  }
  return groups;
};

URL.parse ??= (url, base) => (URL.canParse(url, base) ? new URL(url, base) : null);

const iteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
for (const name of ["find", "some"]) {
  iteratorPrototype[name] ??= function (predicate) {
    return [...this][name](predicate);
  };
}
