package doctor

import (
	"fmt"
	"slices"
	"strings"
)

const (
	reinstall = "Run `offstage install`."
	reload    = "Reload Offstage at chrome://extensions."
)

// checkHops follows one browser from hop to hop. An extension that answers outranks what files say, since a browser
// writes its preferences late, and one started with --load-extension may never write them.
func checkHops(f facts) Report {
	if len(f.live) > 0 {
		return Report{append([]finding{f.connected(), f.versionsHop()}, f.doubles()...)}
	}
	if f.homeProblem != "" {
		return Report{[]finding{fail("home", fmt.Sprintf("%s cannot be written (%s), so no relay can put its socket there", f.dir, f.homeProblem),
			"Make it writable, or set OFFSTAGE_HOME to another folder and run `offstage install`.")}}
	}
	if f.pairingProblem != "" {
		return Report{[]finding{fail("pairing", "the pairing cannot be read", f.pairingProblem+".")}}
	}
	if f.pairedPort != 0 {
		return Report{[]finding{fail("pairing", fmt.Sprintf("no paired browser has connected to 127.0.0.1:%d", f.pairedPort),
			"Start the browser, and open Offstage's popup: it says whether it has the code from `offstage pair`. "+
				"Check that any tunnel forwards that port and nothing else listens on it. `offstage pair --off` ends the pairing.")}}
	}
	if len(f.browsers) == 0 {
		return Report{[]finding{fail("browser", "no Chrome, Chromium, Edge, Brave, Vivaldi or Opera is installed",
			"Install one, then run `offstage install`; for a browser in an unusual place, add --user-data-dir.")}}
	}
	b := slices.MaxFunc(f.browsers, func(a, b browserFacts) int { return a.promise() - b.promise() })
	if b.sandbox != "" {
		return Report{[]finding{fail("browser", fmt.Sprintf("%s is a %s, whose sandbox keeps it from starting Offstage", b.name, b.sandbox),
			"Run `offstage pair` to link it by websocket, or use --browser launch.")}}
	}
	report := Report{[]finding{pass("browser", b.name), f.installHop(), b.hostHop(f), b.runningHop(), b.extensionHop(f)}}
	report.findings = append(report.findings, f.linkHop(report.OK()), f.versionsHop())
	return report
}

// doubles finds the profiles that would each show up as two browsers.
func (f facts) doubles() (found []finding) {
	for _, b := range f.browsers {
		if b.extension == twice {
			found = append(found, b.extensionHop(f))
		}
	}
	return found
}

// promise ranks browsers by how likely each is to be the one that the person means.
func (b browserFacts) promise() (score int) {
	for _, sign := range []bool{b.extension >= enabled, b.extension == disabled, b.sandbox == "", b.target != "", b.running} {
		score *= 2
		if sign {
			score++
		}
	}
	return score
}

func (f facts) installHop() finding {
	switch {
	case !f.installed:
		return fail("install", fmt.Sprintf("Offstage is not installed in %s, so no host is registered", f.dir),
			"Run `offstage install`, or use --browser launch.")
	case f.receiptProblem != "":
		return fail("install", "the record of the install cannot be read", f.receiptProblem+".")
	case f.binaryVersion == "":
		return fail("install", fmt.Sprintf("the installed binary %s is missing or cannot be run", f.dir.Binary()), reinstall)
	case f.extensionVersion == "":
		return fail("install", fmt.Sprintf("the extension's files are missing from %s", f.dir.Extension()), reinstall)
	}
	return pass("install", string(f.dir))
}

func (b browserFacts) hostHop(f facts) finding {
	fix := reinstall
	if b.customDir != "" {
		fix = fmt.Sprintf("Run `offstage install --user-data-dir \"%s\"`.", b.customDir)
	}
	switch {
	case b.target == "":
		return fail("host", "the native-messaging host is not registered with "+b.name, fix)
	case !b.targetExists:
		return fail("host", fmt.Sprintf("%s is registered to start %s, which no longer exists", b.name, b.target), fix)
	case !b.targetIsOurs:
		return fail("host", fmt.Sprintf("%s is registered to start %s, not %s, so there are two copies of Offstage", b.name, b.target, f.dir.Binary()),
			fix+" Or set OFFSTAGE_HOME to that other copy's folder.")
	}
	return pass("host", "registered with "+b.name)
}

func (b browserFacts) runningHop() finding {
	if !b.running && b.extension == unreadable {
		return finding{hop: "running", status: unchecked, detail: "the system does not show whether " + b.name + " is running"}
	}
	if !b.running {
		return fail("running", b.name+" is not running", "Start it, or use --browser launch.")
	}
	return pass("running", b.name+" is running")
}

func (b browserFacts) extensionHop(f facts) finding {
	switch b.extension {
	case absent:
		return fail("extension", "the extension is not loaded in "+b.name,
			fmt.Sprintf(`Open chrome://extensions, turn on Developer mode, click "Load unpacked" and choose %s.`, f.dir.Extension()))
	case unreadable:
		return finding{hop: "extension", status: unchecked, detail: "the system does not let Offstage read the profiles of " + b.name}
	case twice:
		return fail("extension", "two copies of the extension are turned on in "+b.name, "Remove one at chrome://extensions.")
	case disabled:
		return fail("extension", "the extension is turned off in "+b.name, "Turn on Developer mode and Offstage at chrome://extensions.")
	}
	return pass("extension", "loaded in "+b.name)
}

// linkHop judges a link that is down. That is no finding of its own while an earlier hop is broken.
func (f facts) linkHop(expected bool) finding {
	switch {
	case len(f.silent) > 0:
		return fail("link", fmt.Sprintf("the relay at %s is up, but its extension does not answer", f.silent[0]), reload)
	case !expected:
		return finding{hop: "link", status: unchecked, detail: "not connected" + f.staleNote()}
	case len(f.stale) > 0:
		return fail("link", fmt.Sprintf("the socket %s is stale: its relay has ended, and no other has started", f.stale[0]), reload)
	}
	return fail("link", "the extension has not connected",
		"Open a window of the profile that has it, or reload Offstage at chrome://extensions; its Errors button there shows if a "+
			"policy blocks native messaging.")
}

func (f facts) connected() finding {
	var names []string
	for _, profile := range f.live {
		names = append(names, profile.Browser)
	}
	return pass("link", "connected to "+strings.Join(names, ", ")+f.staleNote())
}

func (f facts) staleNote() string {
	if len(f.stale) == 0 {
		return ""
	}
	return fmt.Sprintf(" (stale sockets, which do no harm: %d)", len(f.stale))
}

func (f facts) versionsHop() finding {
	for _, version := range []string{f.binaryVersion, f.extensionVersion} {
		if version != "" && version != f.own.Version {
			return fail("versions", fmt.Sprintf("this binary is version %s, but the installed copy is %s", f.own.Version, version),
				"Run `offstage install` from the newer one, reload Offstage at chrome://extensions and restart your MCP client.")
		}
	}
	for _, profile := range f.live {
		if theirs := profile.Versions; theirs != f.own {
			return fail("versions", fmt.Sprintf("this binary is version %s (protocol %d), but the extension running in %s is %s (protocol %d)",
				f.own.Version, f.own.Protocol, profile.Browser, theirs.Version, theirs.Protocol),
				reload+" If that changes nothing, run `offstage install` first.")
		}
	}
	return pass("versions", f.own.Version)
}

func pass(hop, detail string) finding      { return finding{hop, passed, detail, ""} }
func fail(hop, detail, fix string) finding { return finding{hop, broken, detail, fix} }
