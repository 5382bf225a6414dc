import "./shop.css";
import { total } from "./total";

export default function Card({ name }) {
  function buy() {
    console.log("buying", name);
    total(undefined);
  }
  return (
    <section>
      <p className="price">{name} costs 3</p>
      <button type="button" onClick={buy}>Buy</button>
    </section>
  );
}
