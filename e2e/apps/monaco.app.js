import { startMonaco } from "./monaco.js";

startMonaco({ editContext: true });
