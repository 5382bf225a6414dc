// A page of Ant Design's components, each of which works, for the audits to find nothing false in.

import * as A from "antd";
import { useState } from "react";
import { mount } from "./mount.js";

const items = ["Orders", "Returns"].map((label) => ({ key: label, label, children: `All ${label}` }));
const tree = [{ key: "tea", title: "Tea", children: [{ key: "assam", title: "Assam" }] }];

function Gallery() {
  const [said, say] = useState("Nothing yet");
  return (
    <main style={{ display: "grid", gap: 16, maxWidth: 700 }}>
      <h1>Ant Design</h1>
      <A.Alert title={said} showIcon />
      <A.Tabs items={items} />
      <A.Collapse items={items} defaultActiveKey="Orders" />
      <A.Tree treeData={tree} defaultExpandAll />
      <A.Pagination total={30} />
      <A.Progress percent={30} aria-label="Packed" />
      <A.Space>
        <A.Switch aria-label="Gift wrap" />
        <A.Checkbox>Express</A.Checkbox>
        <A.Select aria-label="Town" defaultValue="Oslo" options={[{ value: "Oslo" }, { value: "Zagreb" }]} />
        <A.Typography.Text copyable>INV-2041</A.Typography.Text>
      </A.Space>
      <A.Form onFinish={() => say("Sent")}>
        <A.Form.Item name="email" label="Email" rules={[{ required: true, type: "email" }]}>
          <A.Input />
        </A.Form.Item>
        <A.Button htmlType="submit">Send</A.Button>
      </A.Form>
    </main>
  );
}

mount(
  <A.ConfigProvider direction={document.dir || "ltr"}>
    <Gallery />
  </A.ConfigProvider>,
);
