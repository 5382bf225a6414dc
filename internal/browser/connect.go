package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/home"
	"offstage/internal/timing"
	"offstage/internal/transport/link"
	"offstage/internal/transport/pairing"
	"offstage/internal/wire"
)

const (
	helloTime = 2 * time.Second
	// A browser that was there is given this long to come back, as it does when its relay or worker restarts.
	returnTime = 3 * time.Second
	reloadTime = 10 * time.Second
)

var (
	errReloading = errors.New("the extension is reloading itself after an upgrade")
	errHome      = errors.New("the browser has connected, but cannot be noted in Offstage's home")
)

// reach connects unless a wanted browser is linked already. It leaves isolated ones aside.
func (a *Agent) reach(ctx context.Context, wanted func(*Browser) bool) error {
	if slices.ContainsFunc(a.shared(), wanted) {
		return nil
	}
	return a.connect(ctx, wanted)
}

// IsPrivate reports whether an agent with these settings would launch a browser of its own.
func IsPrivate(dir home.Dir, settings config.Settings) bool {
	if settings.Browser != "auto" || settings.Launches() || dir.Installed() {
		return settings.Launches()
	}
	paired, unreadable := pairing.Load(dir)
	return paired == nil && unreadable == nil
}

// connect links to the browsers that the settings name. It fails only if none is linked afterwards.
func (a *Agent) connect(ctx context.Context, wanted func(*Browser) bool) error {
	a.connecting.Lock()
	defer a.connecting.Unlock()
	setting := a.Settings.Browser
	if a.private != nil || IsPrivate(a.home, a.Settings) {
		return a.connectPrivate(ctx)
	}

	paired, _ := pairing.Load(a.home) // Doctor explains one that cannot be read.
	if paired != nil {
		startPairedRelay(ctx, a.home, *paired)
	}
	isComing := paired != nil || slices.ContainsFunc(a.browsers, func(b *Browser) bool { return !b.IsIsolated() && wanted(b) })
	for giveUp := time.Now().Add(returnTime); ; {
		switch failures := a.dialAll(ctx); {
		case errors.Is(failures, errReloading):
			isComing, giveUp = true, time.Now().Add(reloadTime)
		case errors.Is(failures, errHome) && len(a.shared()) == 0:
			return fault.New(fault.NoBrowser, "%v. Mend that, or set %s to a folder that you can write to.", failures, home.Variable)
		}
		if slices.ContainsFunc(a.shared(), wanted) || !isComing || time.Now().After(giveUp) {
			break
		}
		if err := timing.Sleep(ctx, 25*time.Millisecond); err != nil {
			return err
		}
	}
	if len(a.shared()) > 0 {
		return nil
	}
	problem, isHealthy := "no browser is connected.", false
	if a.Diagnose != nil {
		problem, isHealthy = a.Diagnose(ctx)
	}
	// A browser that was too busy to answer in time has now answered the doctor.
	if isHealthy {
		if _ = a.dialAll(ctx); len(a.shared()) > 0 {
			return nil
		}
	}
	if isHealthy && setting != "auto" && setting != "live" {
		return fault.New(fault.NoBrowser, "no connected browser is called %q. "+
			"Start with --browser live and call browser_tabs status for the names.", setting)
	}
	return fault.New(fault.NoBrowser, "%s", problem)
}

// dialAll links to each relay that is not linked yet. Doctor explains those that fail.
func (a *Agent) dialAll(ctx context.Context) (failures error) {
	for _, socket := range a.home.Sockets() {
		if slices.ContainsFunc(a.linked(), func(b *Browser) bool { return b.socket == socket }) {
			continue
		}
		if conn, err := link.Dial(ctx, socket); err == nil {
			_, err := a.greet(ctx, conn, socket, nil)
			failures = errors.Join(failures, err)
		}
	}
	return failures
}

// greet shakes hands over conn and keeps the link. It leads to a socket, or else to a launched process.
func (a *Agent) greet(ctx context.Context, conn wire.Conn, socket string, process *private) (*Browser, error) {
	ctx, cancel := context.WithTimeout(ctx, helloTime)
	defer cancel()
	events := &router{agent: a}
	l := link.New(conn, events.route)
	a.mu.Lock()
	info := a.info
	a.mu.Unlock()
	info.Name, info.Policy = cmp.Or(info.Name, "agent"), a.Settings.Policy()

	profile, err := l.Hello(ctx, &info)
	var b *Browser
	if err == nil {
		b, err = a.browserFor(profile, process)
	}
	if err != nil {
		l.Close()
		return nil, err
	}
	events.to.Store(b)
	b.relink(l, socket, profile)
	if profile.Current != 0 && a.currentTab() == nil {
		a.setCurrent(b.Tab(profile.Current))
	}
	return b, nil
}

// browserFor returns the same Browser for a profile across reconnections, so that its tabs keep their state.
func (a *Agent) browserFor(profile wire.Profile, process *private) (*Browser, error) {
	if profile.Reloading {
		return nil, errReloading
	}
	if profile.Versions.Protocol != wire.Protocol {
		return nil, fault.New(fault.NoBrowser, "the extension is version %s, which this server cannot talk to.", profile.Versions.Version)
	}
	if i := slices.IndexFunc(a.browsers, func(b *Browser) bool { return b.id == profile.ID }); i >= 0 {
		return a.browsers[i], nil
	}
	b := &Browser{agent: a, id: profile.ID, defaultName: "private", profile: profile, Private: process != nil, process: process, tabs: map[int]*Tab{}}
	switch {
	case b.IsIsolated():
		a.isolated++
		b.defaultName, b.suffix = "isolated-"+strconv.Itoa(a.isolated), isolatedMark+suffixOf(a.isolated)
	case b.Private:
		a.launched++
		b.suffix = suffixOf(a.launched)
	default:
		slot, err := claimSlot(a.home, profile.ID)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", errHome, err)
		}
		b.defaultName, b.suffix = nameOf(profile.Browser, slot), suffixOf(slot)
		if setting := a.Settings.Browser; setting != "auto" && setting != "live" && !strings.EqualFold(setting, b.Name()) {
			return nil, fault.New(fault.NoBrowser, "%s is not the browser asked for.", b.Name())
		}
	}
	b.SignedIn.Store(b.Private && process.isSignedIn)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.browsers = append(a.browsers, b)
	return b, nil
}
