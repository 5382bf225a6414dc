import { DatePicker, Input, InputNumber, Select, Slider, Typography, Upload } from "antd";
import { mount, useAppState } from "./mount.js";

const towns = Array.from({ length: 200 }, (_, i) => ({ value: i, label: `Town ${i}` }));

function App() {
  const [, change] = useAppState({});
  const keep = (_, files) => {
    change({ files: files.map((file) => file.webkitRelativePath).sort() });
    return false;
  };
  return (
    <main style={{ display: "grid", gap: 16, width: 400 }}>
      <Select aria-label="Town" options={towns} onChange={(town) => change({ town })} />
      <Input.OTP onChange={(code) => change({ code })} />
      <InputNumber aria-label="Amount" onChange={(amount) => change({ amount })} />
      <DatePicker aria-label="Day" onChange={(_, day) => change({ day })} />
      <Slider ariaLabelForHandle="Level" onChangeComplete={(level) => change({ level })} />
      <Typography.Text copyable>INV-2041</Typography.Text>
      <Upload.Dragger directory beforeUpload={keep} showUploadList={false}>
        Drop a folder
      </Upload.Dragger>
    </main>
  );
}

mount(<App />);
