// A page of MUI's components, each of which works, for the audits to find nothing false in.

import * as M from "@mui/material";
import { useState } from "react";
import { mount } from "./mount.js";

const theme = M.createTheme({ direction: document.dir || "ltr" });

function Gallery() {
  const [said, say] = useState("Nothing yet");
  const [tab, setTab] = useState(0);
  return (
    <M.Stack component="main" spacing={2} useFlexGap sx={{ p: 2, maxWidth: 700 }}>
      <h1>MUI</h1>
      <M.Alert onClose={() => say("Closed")}>{said}</M.Alert>
      <M.Tabs value={tab} onChange={(_, chosen) => setTab(chosen)}>
        <M.Tab label="Orders" />
        <M.Tab label="Returns" />
      </M.Tabs>
      <M.Accordion defaultExpanded>
        <M.AccordionSummary>Delivery</M.AccordionSummary>
        <M.AccordionDetails>Within three days.</M.AccordionDetails>
      </M.Accordion>
      <div>
        <M.Tooltip title="Keeps the order">
          <M.Button onClick={() => say("Saved")}>Save</M.Button>
        </M.Tooltip>
        <M.Chip label="Tea" onDelete={() => say("Taken off")} />
        <M.FormControlLabel control={<M.Switch />} label="Gift wrap" />
        <M.FormControlLabel control={<M.Checkbox />} label="Express" />
      </div>
      <M.Pagination count={3} />
      <M.Slider aria-label="Strength" defaultValue={30} />
      <M.Rating name="stars" defaultValue={2} max={3} />
      <form
        onSubmit={(event) => {
          event.preventDefault();
          say("Sent");
        }}
      >
        <M.TextField label="Email" type="email" required />
        <M.Button type="submit">Send</M.Button>
      </form>
    </M.Stack>
  );
}

mount(
  <M.ThemeProvider theme={theme}>
    <Gallery />
  </M.ThemeProvider>,
);
