package clicks

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"offstage/internal/audit/findings"
	"offstage/internal/audit/trial"
	"offstage/internal/browser"
	"offstage/internal/diag/logs"
	"offstage/internal/fault"
	"offstage/internal/page/input"
	"offstage/internal/page/scratch"
	"offstage/internal/page/settle"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const (
	// DefaultElements and DefaultSettle are for options that are not given.
	DefaultElements = 40
	DefaultSettle   = 300 * time.Millisecond

	hadLeft   = "had left the page"
	maxMisses = 3
	aimTime   = 500 * time.Millisecond
)

// Options are what to click, and how long to watch.
type Options struct {
	Page        scratch.Options
	Scope       wire.AuditScope
	MaxElements int
	Settle      time.Duration
}

// sweep clicks in a copy of a page. A second copy is never clicked in: it shows what the page does by itself, and is
// where the findings are pointed out.
type sweep struct {
	Options
	idle *browser.Tab
	todo []wire.Clickable
	done []Click
	// resought counts, by key, how often each element was sought again.
	resought map[string]int
}

// Sweep audits the page in idle, which is a scratch copy of source.
func Sweep(ctx context.Context, source, idle *browser.Tab, options Options) (*findings.Report, error) {
	found, err := wire.FindClickables.In(ctx, idle, wire.MainFrame, options.Scope)
	if err == nil {
		_, err = wire.BeginChanges.In(ctx, idle, wire.MainFrame, 0)
	}
	if err != nil {
		return nil, err
	}
	report := &findings.Report{Tool: "audit_dead_clicks"}
	s := &sweep{Options: options, idle: idle, resought: map[string]int{}, todo: choose(report, found, idle.Info().URL, options.MaxElements)}
	s.Settle = cmp.Or(s.Settle, DefaultSettle)
	err = trial.Open(ctx, source, s.Page, func(ctx context.Context, bench trial.Bench) (err error) {
		for err == nil && len(s.done) < len(s.todo) {
			if err = bench.Load(ctx); err == nil {
				err = s.clickUntilChanged(ctx, bench.Tab)
			}
		}
		return err
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		report.Gap("The last %s went unclicked: %v", reply.Count(len(s.todo)-len(s.done), "element"), err)
	}
	AddFindings(report, s.done, found.HasCanvas)
	return report, nil
}

// choose returns what is to be clicked, and reports what is not.
func choose(report *findings.Report, found wire.Clickables, page string, limit int) (todo []wire.Clickable) {
	left := map[string][]string{}
	for _, item := range found.Items {
		if reason := reasonToLeave(item, page); reason != "" {
			left[reason] = append(left[reason], nameOf(item))
		} else {
			todo = append(todo, item)
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(left)) {
		report.Skip("Not clicked (%s): %s.", reason, findings.Some(left[reason], 5))
	}
	if most := cmp.Or(limit, DefaultElements); len(todo) > most {
		report.Cut(limit > 0, "Not clicked: the last %d of %d elements. Raise maxElements, or give a target.", len(todo)-most, len(todo))
		todo = todo[:most]
	}
	if found.Frames > 0 {
		report.Gap("What is in %s was not clicked. Audit a frame by its own address.", reply.Count(found.Frames, "frame"))
	}
	if len(todo) == 0 {
		report.Gap("There was nothing to click.")
	}
	return todo
}

// clickUntilChanged goes on in one load for as long as the clicks leave the page as it was.
func (s *sweep) clickUntilChanged(ctx context.Context, tab *browser.Tab) error {
	here, err := wire.FindClickables.In(ctx, tab, wire.MainFrame, s.Scope)
	for err == nil && len(s.done) < len(s.todo) {
		click := Click{Clickable: s.todo[len(s.done)], Obstacle: "was not there after a reload"}
		reply.Progress(ctx, len(s.done), len(s.todo), click.String())
		if i := slices.IndexFunc(here.Items, func(item wire.Clickable) bool { return item.Key == click.Key }); i >= 0 {
			click.Obstacle = ""
			err = s.try(ctx, tab, target.Element{Element: here.Items[i].Element}, &click)
		}
		// A page that is still starting draws its controls anew, so they are sought again.
		if click.Obstacle == hadLeft && s.resought[click.Key] < maxMisses && err == nil {
			s.resought[click.Key]++
			here, err = wire.FindClickables.In(ctx, tab, wire.MainFrame, s.Scope)
			continue
		}
		if err == nil {
			s.done = append(s.done, click)
		}
		if !click.isSilent() {
			break
		}
	}
	return err
}

// try clicks synthetically, which can raise no tab. Only what stays silent gets a trusted click too, in case the page
// ignores any other.
func (s *sweep) try(ctx context.Context, tab *browser.Tab, element target.Element, click *Click) error {
	err := s.hit(ctx, tab, input.Synthetic(tab, wire.MainFrame), element, click)
	if err != nil || !click.isSilent() || click.Obstacle != "" || click.has(wire.Jumped) || click.Later {
		return err
	}
	trusted, err := input.Trusted(ctx, tab)
	if err != nil {
		return err
	}
	return s.hit(ctx, tab, trusted, element, click)
}

// hit aims again after a miss, which the page has not heard.
func (s *sweep) hit(ctx context.Context, tab *browser.Tab, device input.Device, element target.Element, click *Click) error {
	for range maxMisses {
		var spot target.Spot
		err := settle.Until(ctx, aimTime, func() (done bool, err error) {
			spot, err = element.Aim(ctx, tab, wire.Aiming{Needs: []wire.Need{wire.Reachable}})
			return !fault.Is(err, fault.NotActionable), err
		})
		if click.Changes = nil; err == nil {
			err = s.press(ctx, tab, device, spot, click)
		}
		if fault.Is(err, fault.NotActionable, fault.StaleRef) {
			click.Obstacle = obstacleIn(err)
			return nil
		}
		if err != nil || !click.has(wire.Missed) {
			return err
		}
	}
	click.Obstacle = "kept moving from under the pointer"
	return nil
}

func obstacleIn(refusal error) string {
	if obstacle, ok := errors.AsType[*target.ObstacleError](refusal); ok {
		return obstacle.Cause()
	}
	return hadLeft
}

func (s *sweep) press(ctx context.Context, tab *browser.Tab, device input.Device, spot target.Spot, click *Click) (err error) {
	step := func(phase wire.Phase) wire.PointerStep {
		return wire.PointerStep{Phase: phase, Point: device.Point(spot), Count: 1}
	}
	click.Effects, err = trial.Do(ctx, tab, func(ctx context.Context) error {
		// What the pointer's arrival does is over before the watching begins.
		err := watched(ctx, tab, new(settle.Outcome), func() error { return device.Pointer(ctx, step(wire.PointerMove)) })
		if err == nil {
			_, err = wire.BeginChanges.In(ctx, tab, wire.MainFrame, spot.Ref)
		}
		if err != nil {
			return err
		}
		var outcome settle.Outcome
		giveUp := time.Now().Add(s.Settle)
		press := func() error { return device.Pointer(ctx, step(wire.PointerDown), step(wire.PointerUp)) }
		if err := watched(ctx, tab, &outcome, press); err != nil || outcome.Stopped != nil {
			return err
		}
		click.Later = outcome.Later
		return settle.Until(ctx, time.Until(giveUp), func() (bool, error) {
			changes, err := wire.ReadChanges.In(ctx, tab, wire.MainFrame, wire.None{})
			own, _ := wire.ReadChanges.In(ctx, s.idle, wire.MainFrame, wire.None{}) // Without them, more looks alive, and nothing looks dead.
			click.Changes = subtract(changes, own)
			return err != nil || outcome.Noticed || len(click.Changes) > 0, err
		})
	})
	if err == nil && !click.Navigated && len(click.Requests) > 0 {
		click.Requests = withoutStartUp(click.Requests, requestsOf(ctx, tab), requestsOf(ctx, s.idle))
	}
	return err
}

// requestsOf gives those of the tab's present page, or none if its log cannot be read.
func requestsOf(ctx context.Context, tab *browser.Tab) []logs.Request {
	log, _ := wire.ReadLog.On(ctx, tab, wire.LogQuery{Requests: true})
	return logs.RequestFilter{}.Select(log)
}

func watched(ctx context.Context, tab *browser.Tab, outcome *settle.Outcome, send func() error) error {
	watch, err := settle.Begin(ctx, tab)
	if err != nil {
		return err
	}
	if err := send(); err != nil && !fault.Is(err, fault.PageChanged) {
		return err
	}
	*outcome, err = watch.Wait(ctx, settle.Cap)
	return err
}
