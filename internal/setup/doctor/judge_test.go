package doctor

import (
	"strings"
	"testing"

	"offstage/internal/wire"
)

var current = wire.Versions{Protocol: 1, Version: "1.0"}

// ready is a setup in which only the link is missing.
func ready() facts {
	return facts{
		dir: "/h", own: current, installed: true, binaryVersion: "1.0", extensionVersion: "1.0",
		browsers: []browserFacts{
			{name: "Chrome", target: "/h/bin/offstage", targetExists: true, targetIsOurs: true, running: true, extension: enabled},
		},
	}
}

func answering(versions wire.Versions) []wire.Profile {
	return []wire.Profile{{Browser: "Chrome 156", Versions: versions}}
}

func TestEachCauseIsToldApart(t *testing.T) {
	for _, c := range []struct {
		cause, fix string
		spoil      func(f *facts, chrome *browserFacts)
	}{
		{"Vivaldi or Opera is installed", "Install one", func(f *facts, _ *browserFacts) { f.browsers = nil }},
		{"no paired browser has connected to 127.0.0.1:4100", "offstage pair", func(f *facts, _ *browserFacts) { f.pairedPort = 4100 }},
		{"Chrome is a Flatpak", "--browser launch", func(_ *facts, b *browserFacts) { b.sandbox = "Flatpak" }},
		{"Chromium is a Snap", "--browser launch", func(f *facts, b *browserFacts) {
			b.extension = absent
			f.browsers = append(f.browsers, browserFacts{name: "Chromium", sandbox: "Snap", extension: enabled})
		}},
		{"not installed in /h", "offstage install", func(f *facts, _ *browserFacts) { f.installed = false }},
		{"cannot be read", "is damaged", func(f *facts, _ *browserFacts) { f.receiptProblem = "it is damaged" }},
		{"missing or cannot be run", "offstage install", func(f *facts, _ *browserFacts) { f.binaryVersion = "" }},
		{"extension's files are missing", "offstage install", func(f *facts, _ *browserFacts) { f.extensionVersion = "" }},
		{"not registered with Chrome", "`offstage install`", func(_ *facts, b *browserFacts) { b.target = "" }},
		{"not registered", `--user-data-dir "/work"`, func(_ *facts, b *browserFacts) { b.target, b.customDir = "", "/work" }},
		{"/old, which no longer exists", "offstage install", func(_ *facts, b *browserFacts) { b.target, b.targetExists = "/old", false }},
		{"start /other, not", "OFFSTAGE_HOME", func(_ *facts, b *browserFacts) { b.target, b.targetIsOurs = "/other", false }},
		{"Chrome is not running", "Start it", func(f *facts, b *browserFacts) { b.running, f.stale = false, []string{"1.sock"} }},
		{"Chrome is not running", "Start it", func(f *facts, b *browserFacts) {
			b.running = false
			f.browsers = append([]browserFacts{{name: "Edge", running: true}}, f.browsers...)
		}},
		{"not loaded in Chrome", "Load unpacked", func(_ *facts, b *browserFacts) { b.extension = absent }},
		{"turned off in Chrome", "Turn on", func(_ *facts, b *browserFacts) { b.extension = disabled }},
		{"1.sock is stale", "Reload", func(f *facts, _ *browserFacts) { f.stale = []string{"1.sock"} }},
		{"does not answer", "Reload", func(f *facts, _ *browserFacts) { f.silent = []string{"1.sock"} }},
		{"has not connected", "reload", func(*facts, *browserFacts) {}},
		{"installed copy is 0.9", "offstage install", func(f *facts, _ *browserFacts) { f.live, f.binaryVersion = answering(current), "0.9" }},
		{
			"running in Chrome 156 is 0.9", "Reload",
			func(f *facts, _ *browserFacts) { f.live = answering(wire.Versions{Protocol: 1, Version: "0.9"}) },
		},
		{"is 1.0 (protocol 2)", "Reload", func(f *facts, _ *browserFacts) { f.live = answering(wire.Versions{Protocol: 2, Version: "1.0"}) }},
	} {
		f := ready()
		c.spoil(&f, &f.browsers[0])
		report := checkHops(f)
		for _, text := range []string{report.Problem(), report.String()} {
			if report.OK() || !strings.Contains(text, c.cause) || !strings.Contains(text, c.fix) {
				t.Errorf("want %q and %q in\n%s", c.cause, c.fix, text)
			}
		}
	}
}

func TestAnAnswerOutranksTheFiles(t *testing.T) {
	f := ready()
	f.browsers[0].extension, f.browsers[0].running = absent, false
	f.live, f.stale = answering(current), []string{"1.sock"}
	if report := checkHops(f); !report.OK() || !strings.Contains(report.String(), "connected to Chrome 156") {
		t.Errorf("got\n%s", report)
	}
}
