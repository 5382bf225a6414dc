package trace

import (
	"cmp"
	"fmt"
	"slices"

	"offstage/internal/diag/vitals"
	"offstage/internal/reply"
)

const (
	// Layout shifts count together while they are less than shiftGap apart, for at most shiftWindow. https://web.dev/articles/cls
	shiftGap    micros = 1_000_000
	shiftWindow micros = 5_000_000
	// INP passes over the slowest interaction of every so many. https://web.dev/articles/inp
	interactionsPerOutlier = 50

	noLoad = "the trace holds no page load; record one with reload"
)

// page is the last document of a trace's top frame. Nothing that came before it is reported.
type page struct {
	*facts
	frame
	// load is its navigation, if the trace holds that; began is then its time, and otherwise the start of the trace.
	load  *event
	began micros
	// frames has the IDs of the tab's frames.
	frames map[string]bool
}

func (f *facts) page() page {
	p := page{facts: f, began: f.first}
	var frames []frame
	for _, e := range f.find(tracingStarted, always) {
		frames, p.began = append(frames, e.Args.Data.Frames...), e.At
	}
	if i := slices.IndexFunc(frames, frame.isTop); i >= 0 {
		p.frame = frames[i]
	}
	for _, e := range f.find(frameCommitted, always) {
		if frames = append(frames, e.Args.Data.frame); e.frameID() == p.ID {
			p.frame = e.Args.Data.frame
		}
	}
	p.load = f.latest(navigationStart, func(e *event) bool {
		d := e.Args.Data
		return d.IsMainFrame && d.isTop() && d.DocumentURL != "" && (p.ID == "" || e.frameID() == p.ID)
	})
	if p.load != nil {
		p.began = p.load.At
		p.frame = frame{ID: p.load.frameID(), URL: p.load.Args.Data.DocumentURL, ProcessID: p.load.Process}
	}
	p.frames = map[string]bool{p.ID: true}
	for _, other := range frames {
		p.frames[other.ID] = true
	}
	return p
}

// inTop reports whether an event is of the page itself.
func (p page) inTop(e *event) bool {
	return e.At >= p.began && e.Process == p.ProcessID && e.frameID() == p.ID
}

// inAnyFrame adds its frames. A tab's trace has no process but those of its frames, and only the page's may be shared.
func (p page) inAnyFrame(e *event) bool {
	return e.At >= p.began && (e.Process != p.ProcessID || e.frameID() == "" || p.frames[e.frameID()])
}

// paint returns the event of one of the page's paints, or nil.
func (p page) paint(name string) *event {
	if p.load == nil {
		return nil
	}
	return p.latest(name, p.inTop)
}

func (p page) paintVital(name vitals.Name, paint *event, detail string) vitals.Vital {
	switch {
	case p.load == nil:
		return vitals.Unmeasured(name, noLoad)
	case paint == nil:
		return vitals.Unmeasured(name, "the page painted no content during the trace")
	}
	return vitals.Rate(name, (paint.At - p.began).ms(), detail)
}

func (p page) cls() vitals.Vital {
	if p.ID == "" {
		return vitals.Unmeasured(vitals.CLS, "the trace names no page")
	}
	var worst, window []*event
	score := func(shifts []*event) (sum float64) {
		for _, shift := range shifts {
			sum += shift.Args.Data.Shift
		}
		return sum
	}
	closeWindow := func() {
		if score(window) > score(worst) {
			worst = window
		}
		window = nil
	}
	for _, shift := range p.find(layoutShift, func(e *event) bool { return p.inAnyFrame(e) && !e.Args.Data.HadRecentInput }) {
		if len(window) > 0 && (shift.At-window[len(window)-1].At >= shiftGap || shift.At-window[0].At >= shiftWindow) {
			closeWindow()
		}
		window = append(window, shift)
	}
	closeWindow()
	if len(worst) == 0 {
		return vitals.Rate(vitals.CLS, 0, "")
	}
	largest := slices.MaxFunc(worst, func(a, b *event) int { return cmp.Compare(a.Args.Data.Shift, b.Args.Data.Shift) })
	detail := fmt.Sprintf("%s, the largest at %.0f ms", reply.Count(len(worst), "layout shift"), (largest.At - p.began).ms())
	if moved := largest.Args.Data.Shifted; len(moved) > 0 && moved[0].Name != "" {
		detail += ", which moved " + reply.Quote(moved[0].Name, 100)
	}
	return vitals.Rate(vitals.CLS, score(worst), detail)
}

func (p page) inp() vitals.Vital {
	slower := func(a, b *event) int {
		x, y := a.Args.Data, b.Args.Data
		return cmp.Or(cmp.Compare(y.Latency, x.Latency), cmp.Compare(x.Interaction, y.Interaction))
	}
	interactions := map[[2]int][]*event{}
	for _, e := range p.find(eventTiming, p.inAnyFrame) {
		key := [2]int{e.Process, e.Args.Data.Interaction}
		interactions[key] = append(interactions[key], e)
	}
	if len(interactions) == 0 {
		return vitals.Unmeasured(vitals.INP, "the trace holds no interaction; only trusted input counts, "+
			"so act in advanced mode between start and stop")
	}
	var slowest []*event
	for _, events := range interactions {
		slowest = append(slowest, slices.MinFunc(events, slower))
	}
	slices.SortFunc(slowest, slower)
	chosen := slowest[len(slowest)/interactionsPerOutlier]
	return vitals.Rate(vitals.INP, chosen.Args.Data.Latency,
		describeInteraction(chosen.Args.Data, interactions[[2]int{chosen.Process, chosen.Args.Data.Interaction}]))
}

// describeInteraction splits the slowest event's latency among the handlers of all that were painted with it.
func describeInteraction(slowest data, events []*event) string {
	painted := slowest.InputAt + slowest.Latency
	busiest, handled := slowest, slowest.ProcessingEnd
	for _, e := range events {
		if d := e.Args.Data; d.ProcessingStart >= slowest.ProcessingStart && d.ProcessingStart < painted {
			handled = min(painted, max(handled, d.ProcessingEnd))
			if d.ProcessingEnd-d.ProcessingStart > busiest.ProcessingEnd-busiest.ProcessingStart {
				busiest = d
			}
		}
	}
	return fmt.Sprintf("a %s waited %.0f ms for the main thread, its handlers ran for %.0f ms, and painting took %.0f ms",
		reply.Unbroken(busiest.Type, 30), max(0, slowest.ProcessingStart-slowest.InputAt), handled-slowest.ProcessingStart, max(0, painted-handled))
}

// Task is a stretch in which the page's main thread could not answer input.
type Task struct {
	AtMs       float64 `json:"atMs"`
	DurationMs float64 `json:"durationMs"`
	// Script is the one that took most of it, if any did.
	Script string `json:"script,omitzero"`

	// called is the function that Chrome called, and busiest the one that took most of the time.
	called, busiest function
}

func (p page) mainThread() *event {
	return p.latest(threadName, func(e *event) bool { return e.Process == p.ProcessID && e.Args.Name == rendererMain })
}

// longTasks returns them longest first.
func (p page) longTasks() (tasks []Task) {
	main := p.mainThread()
	onMain := func(e *event) bool {
		return main != nil && e.Process == main.Process && e.Thread == main.Thread && e.At >= p.began
	}
	scripts := append(p.find(functionCall, onMain), p.find(evaluateScript, onMain)...)
	for _, e := range p.find(runTask, onMain) {
		task, longest := Task{AtMs: (e.At - p.began).ms(), DurationMs: e.Duration.ms()}, e.Duration/3
		for _, script := range scripts {
			if d := script.Args.Data; script.At >= e.At && script.At < e.end() && script.Duration > longest {
				task.called, longest = function{d.Function, d.URL, d.Line, d.Column}, script.Duration
			}
		}
		task.busiest = p.busiest(e)
		task.Script = scriptOf(task.busiest.String(), task.called.String())
		tasks = append(tasks, task)
	}
	slices.SortStableFunc(tasks, func(a, b Task) int { return cmp.Compare(b.DurationMs, a.DurationMs) })
	return tasks
}
