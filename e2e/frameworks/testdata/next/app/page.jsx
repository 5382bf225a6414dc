import Card from "./Card";

export default function Shelf() {
  return (
    <main>
      <h1>Shop</h1>
      <Card name="Tea" />
    </main>
  );
}
