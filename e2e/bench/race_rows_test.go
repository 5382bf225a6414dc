package bench

import "offstage/e2e/rig"

// raceRow is a piece of work that every contender does.
type raceRow struct {
	name   string
	rounds int
	lines  []tableLine
	// needsDebugger is set if Offstage may attach the debugger.
	needsDebugger bool
	// prepare loads the row's own page, and returns the work of a round.
	prepare func(r *rival, site *rig.Site) raceRound
}

// raceRound does round n, counted from 1, and gives its figures.
type raceRound func(n int) figures

// figures are what a round measured, by the name of the benchmark's metric.
type figures map[string]float64

// The metrics.
const (
	milliseconds    = "median-ms"
	callCount       = "calls"
	replyBytes      = "reply-B"
	serverMegabytes = "server-MB"
	withRelay       = "with-relay-MB"
)

// tableLine shows one of a row's metrics.
type tableLine struct {
	title, metric string
	// target is how many times Offstage's median the best peer's should be, and limit is what Offstage's should stay under.
	target, limit float64
}

// timeLines begins a row's lines with the one for its time.
func timeLines(title string, target float64, more ...tableLine) []tableLine {
	return append([]tableLine{{title: title, metric: milliseconds, target: target}}, more...)
}

func jobLines(title string) []tableLine {
	return timeLines(title, 0, tableLine{title: "Its calls", metric: callCount}, tableLine{title: "Its replies", metric: replyBytes})
}

const (
	jobRounds               = 3
	smallCards, largeCards  = 60, 2000
	quickRounds, slowRounds = 15, 5
	raceUser, racePassword  = "ada", "sesame"
)

// No name ends in another, so that a pattern such as click$ selects one row. Memory is read before the large page
// and after it, since a server may keep what that took. The JPEG comes last because it needs the debugger.
var raceRows = []raceRow{
	{name: "start", rounds: slowRounds, prepare: startRounds, lines: timeLines("Start to tools listed", 10)},
	{name: "navigate", rounds: quickRounds, prepare: navigateRounds, lines: timeLines("Navigate", 1.5)},
	{name: "snapshot", rounds: quickRounds, prepare: snapshotRounds(smallCards),
		lines: timeLines("Snapshot", 3, tableLine{title: "Its size", metric: replyBytes, target: 1.2})},
	{name: "snapshot-app", rounds: quickRounds, prepare: snapshotAppRounds,
		lines: timeLines("Snapshot of a table in Ant Design", 0, tableLine{title: "Its size", metric: replyBytes})},
	{name: "click", rounds: quickRounds, prepare: clickRounds(smallCards, drawAtOnce), lines: timeLines("Click", 5)},
	{name: "type", rounds: quickRounds, prepare: typeRounds(drawAtOnce), lines: timeLines("Type 13 characters", 3.5)},
	{name: "sign-in", rounds: slowRounds, prepare: signInRounds, lines: jobLines("Sign in and search")},
	{name: "click-timers", rounds: quickRounds, prepare: clickRounds(smallCards, drawAfterTimers),
		lines: timeLines("Click that runs a 20 ms timer, a fetch and another timer", 1.5)},
	{name: "type-debounce", rounds: quickRounds, prepare: typeRounds(drawAfterDebounce),
		lines: timeLines("Type into a field with a 150 ms debounce and a fetch", 1.1)},
	{name: "click-frames", rounds: quickRounds, prepare: clickRounds(smallCards, drawAfterFrames),
		lines: timeLines("Click that draws two frames later", 1.8)},
	{name: "memory", rounds: 1, prepare: memoryRounds(smallCards), lines: []tableLine{
		{title: "Server memory", metric: serverMegabytes, limit: 35}, {title: "The same, with the relay", metric: withRelay}}},
	{name: "snapshot-large", rounds: slowRounds, prepare: snapshotRounds(largeCards), lines: timeLines("Snapshot, large page", 5)},
	{name: "snapshot-file", rounds: slowRounds, prepare: snapshotFileRounds, lines: timeLines("The same, whole, to a file", 1)},
	{name: "click-large", rounds: slowRounds, prepare: clickRounds(largeCards, drawAtOnce), lines: timeLines("Click, large page", 20)},
	{name: "memory-large", rounds: 1, prepare: memoryRounds(largeCards),
		lines: []tableLine{{title: "Server memory, after the large page", metric: serverMegabytes, limit: 35}}},
	{name: "job-sum", rounds: jobRounds, prepare: sumRounds, lines: jobLines("Sum a table over 20 linked pages")},
	{name: "job-details", rounds: jobRounds, prepare: detailRounds, lines: jobLines("Read 40 pages that each take 300 ms")},
	{name: "jpeg", rounds: quickRounds, prepare: jpegRounds, needsDebugger: true, lines: timeLines("Viewport JPEG", 1)},
}
