package bench

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"offstage/e2e/rig"
)

var roundsFlag = flag.Int("rounds", 0, "how many rounds each row of BenchmarkRace measures, instead of its own number")

// BenchmarkRace prints the table of docs/performance.md. scripts/bench.sh installs the peers. Its sub-benchmarks, named
// contender/row, only choose who enters a row and load their pages.
func BenchmarkRace(b *testing.B) {
	c := &race{t: &raceTB{TB: b, whole: b}, rivals: map[string]*rival{}, results: raceResults{}}
	for _, row := range raceRows {
		var entrants []*entrant
		for _, who := range contenders {
			b.Run(who.name+"/"+row.name, func(b *testing.B) { entrants = append(entrants, c.enter(b, who, row)) })
		}
		c.run(row, entrants)
	}
	fmt.Printf("\n%s\n", c.results.table())
	for _, disturbance := range slices.Compact(c.disturbances) {
		b.Error(disturbance)
	}
}

// race holds what outlasts a sub-benchmark.
type race struct {
	t       *raceTB
	rivals  map[string]*rival
	results raceResults
	// disturbances fail the race only at its end, so that the figures are printed all the same.
	disturbances []string
}

// raceTB lets a contender be started by the first row that needs it, and kept for the others. A failure goes to the
// benchmark that is running, and whatever is started lasts for the whole race.
type raceTB struct {
	testing.TB
	whole *testing.B
}

func (t *raceTB) Cleanup(clean func())     { t.whole.Cleanup(clean) }
func (t *raceTB) TempDir() string          { return t.whole.TempDir() }
func (t *raceTB) Context() context.Context { return t.whole.Context() }

func (c *race) rival(who contender) *rival {
	if c.rivals[who.name] == nil {
		r := &rival{t: c.t}
		who.start(r)
		c.rivals[who.name] = r
	}
	return c.rivals[who.name]
}

// entrant is a contender in one row.
type entrant struct {
	who      contender
	round    raceRound
	measured []figures
}

// enter loads the row's page, and does a first round that only warms up.
func (c *race) enter(b *testing.B, who contender, row raceRow) *entrant {
	c.t.TB = b
	defer func() { c.t.TB = c.t.whole }()
	b.ReportMetric(0, "ns/op")
	r := c.rival(who)
	checkUndisturbed := func() {}
	if r.person != nil && !row.needsDebugger {
		checkDebugger := c.watchDebugger(r.person, row)
		checkUndisturbed = func() {
			checkDebugger()
			c.askPerson(r.person, row)
		}
	}
	round := row.prepare(r, rig.NewSite(c.t))
	entered := &entrant{who: who, round: func(n int) figures {
		defer checkUndisturbed()
		return round(n)
	}}
	entered.round(1)
	return entered
}

// run has the entrants take turns at each round, since the machine's speed changes from one second to the next. Their
// order is shuffled, so that none always follows the same one's tidying up.
func (c *race) run(row raceRow, entrants []*entrant) {
	order := rand.New(rand.NewPCG(1, 1))
	for n := range cmp.Or(*roundsFlag, row.rounds) {
		for _, i := range order.Perm(len(entrants)) {
			entrants[i].measured = append(entrants[i].measured, entrants[i].round(n+2))
		}
	}
	for _, one := range entrants {
		c.results.add(row, one.who, one.measured)
	}
}

// watchDebugger returns a check that the debugger is on no tab. A lease lasts for longer than a round, so a check after
// each round misses none. One from an earlier row must run out first, or this row would be timed in a tab that is awake.
func (c *race) watchDebugger(person *rig.Person, row raceRow) (check func()) {
	isAttached := func() bool {
		var listed struct{ TargetInfos []rig.Target }
		person.CDP(c.t, "Target.getTargets", nil, &listed)
		return slices.ContainsFunc(listed.TargetInfos, func(target rig.Target) bool { return target.Attached })
	}
	rig.Eventually(c.t, "an earlier row's debugger to go", func() bool { return !isAttached() })
	return func() {
		if isAttached() {
			c.disturbances = append(c.disturbances, fmt.Sprintf("Offstage attached the debugger in the row %s", row.name))
		}
	}
}

// askPerson checks that the person's page has stayed in front, with no banner to resize it. A banner that has been
// reported resizes the page again as it goes, so only the first disturbance is looked for here.
func (c *race) askPerson(person *rig.Person, row raceRow) {
	if len(c.disturbances) > 0 {
		return
	}
	if noticed := person.Page(c.t).Eval("noticed.join()"); noticed != "" {
		c.disturbances = append(c.disturbances, fmt.Sprintf("in the row %s, the person's page noticed %s", row.name, noticed))
	}
}
