import { createRoot } from "react-dom/client";
import Card from "./Card.jsx";

function Shelf() {
  return (
    <main>
      <h1>Shop</h1>
      <Card name="Tea" />
    </main>
  );
}

const root = createRoot(document.querySelector("#root"));
root.render(<Shelf />);
import.meta.webpackHot.accept("./Card.jsx", () => root.render(<Shelf />));
