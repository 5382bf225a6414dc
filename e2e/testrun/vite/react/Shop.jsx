import { useState } from "react";

function Counter({ count, onAdd }) {
  return (
    <button type="button" onClick={onAdd}>
      Added {count}
    </button>
  );
}

export function Shop({ name }) {
  const [count, setCount] = useState(0);
  return (
    <main>
      <h1>{name} shop</h1>
      <Counter count={count} onAdd={() => setCount(count + 1)} />
    </main>
  );
}
