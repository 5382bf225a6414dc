import { DndContext } from "@dnd-kit/core";
import { arrayMove, SortableContext, useSortable } from "@dnd-kit/sortable";
import { DatePicker, LocalizationProvider } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import * as Slider from "@radix-ui/react-slider";
import dayjs from "dayjs";
import { mount, useAppState } from "./mount.js";

function Card({ id }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id });
  const style = { height: 40, transition, transform: transform && `translateY(${transform.y}px)` };
  return (
    <div ref={setNodeRef} style={style} {...attributes} {...listeners}>
      Card {id}
    </div>
  );
}

function App() {
  const [{ cards }, change] = useAppState({ cards: ["a", "b", "c", "d"] });
  const drop = ({ active, over }) =>
    over && change({ cards: arrayMove(cards, cards.indexOf(active.id), cards.indexOf(over.id)) });
  return (
    <main style={{ display: "grid", gap: 24, width: 400 }}>
      <LocalizationProvider dateAdapter={AdapterDayjs}>
        <DatePicker
          label="Deadline"
          defaultValue={dayjs("2024-03-05")}
          onChange={(day) => change({ deadline: day?.format("YYYY-MM-DD") })}
        />
      </LocalizationProvider>
      <Slider.Root
        id="track"
        defaultValue={[10]}
        onValueCommit={([level]) => change({ level })}
        style={{ position: "relative", display: "flex", height: 20, background: "#ccc" }}
      >
        <Slider.Thumb aria-label="Level" style={{ display: "block", width: 20, height: 20, background: "teal" }} />
      </Slider.Root>
      <DndContext onDragEnd={drop}>
        <SortableContext items={cards}>
          {cards.map((id) => (
            <Card key={id} id={id} />
          ))}
        </SortableContext>
      </DndContext>
    </main>
  );
}

mount(<App />);
