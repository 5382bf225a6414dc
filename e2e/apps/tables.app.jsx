import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";
import { Table } from "antd";
import { mount } from "./mount.js";

ModuleRegistry.registerModules([AllCommunityModule]);

const people = Array.from({ length: 60 }, (_, i) => ({ key: i, name: `Name ${i}`, age: 20 + i }));
const columns = [
  { title: "Name", dataIndex: "name", width: 200 },
  { title: "Age", dataIndex: "age", width: 200 },
];
const common = { columns, pagination: false };
const many = Array.from({ length: 20 }, (_, i) => `c${i}`);

function Grid({ id, ...options }) {
  const start = (element) => {
    createGrid(element, options);
  };
  return <div id={id} ref={start} style={{ width: 600, height: 220 }} />;
}

mount(
  <>
    <div id="fixed">
      <Table {...common} dataSource={people.slice(0, 4)} scroll={{ y: 100 }} />
    </div>
    <div id="virtual">
      <Table {...common} dataSource={people} scroll={{ x: 400, y: 200 }} virtual />
    </div>
    <Grid
      id="wide"
      columnDefs={many.map((field) => ({ field }))}
      rowData={[Object.fromEntries(many.map((field) => [field, field]))]}
    />
    <Grid
      id="filtered"
      rowSelection={{ mode: "multiRow" }}
      columnDefs={[
        { field: "name", filter: true, floatingFilter: true },
        { field: "key", hide: true },
        { field: "age" },
      ]}
      rowData={people.slice(0, 1)}
    />
  </>,
);
