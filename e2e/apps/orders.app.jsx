// A shop's list of orders in Ant Design, for the benchmark of a page that is built as applications are.

import * as A from "antd";
import { mount } from "./mount.js";

const sections = ["Orders", "Returns", "Customers", "Reports"].map((label) => ({ key: label, label }));
const orders = Array.from({ length: 30 }, (_, i) => ({ key: i + 1, customer: `Customer ${i + 1}`, total: 7 * i + 5 }));
const columns = [
  { title: "Order", render: ({ key }) => <a href={`/orders/${key}`}>Order {key}</a> },
  { title: "Customer", dataIndex: "customer" },
  { title: "Total", dataIndex: "total", sorter: (a, b) => a.total - b.total },
  { title: "State", render: ({ key }) => <A.Tag>{key % 3 ? "Paid" : "Open"}</A.Tag> },
  { title: "Action", render: ({ key }) => <A.Button>{`Ship ${key}`}</A.Button> },
];

mount(
  <A.Layout>
    <A.Menu mode="horizontal" items={sections} />
    <A.Layout.Content>
      <A.Input.Search aria-label="Search" />
      <A.Table columns={columns} dataSource={orders} rowSelection={{}} pagination={{ pageSize: 30 }} />
    </A.Layout.Content>
  </A.Layout>,
);
