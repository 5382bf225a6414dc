import { createRoot } from "react-dom/client";
import { Shop } from "./Shop.jsx";

createRoot(document.getElementById("app")).render(<Shop name="Corner" apiKey="k-1234" />);
