import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";

ModuleRegistry.registerModules([AllCommunityModule]);

const app = document.getElementById("app");
app.style.height = "260px";
window.rows = Array.from({ length: 200 }, (_, i) => ({
  part: `Part ${i + 1}`,
  price: 1000 - 3 * i,
  maker: `Maker ${i % 7}`,
}));
window.grid = createGrid(app, {
  rowData: window.rows,
  rowBuffer: 1,
  columnDefs: [{ field: "part", pinned: "left" }, { field: "price", editable: true, filter: true }, { field: "maker" }],
});
