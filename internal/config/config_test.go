package config

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/unicode"

	"offstage/internal/home"
)

// sources holds a config.json, NAME=value pairs and a command line.
type sources struct{ file, env, flags string }

func (s sources) load(t *testing.T) (Settings, error) {
	t.Helper()
	dir := home.Dir(t.TempDir())
	if err := os.WriteFile(dir.Config(), []byte(s.file), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, setting := range declared {
		t.Setenv(setting.variable, "")
	}
	for pair := range strings.FieldsSeq(s.env) {
		name, value, _ := strings.Cut(pair, "=")
		t.Setenv(name, value)
	}
	flags := pflag.NewFlagSet("offstage", pflag.ContinueOnError)
	Bind(flags)
	if err := flags.Parse(strings.Fields(s.flags)); err != nil {
		t.Fatal(err)
	}
	return Load(flags, dir)
}

func TestDefaults(t *testing.T) {
	want := Settings{
		Browser: "auto", Debugger: "auto", LeaseMs: 15000, AdvancedIdleMs: 300000, ElementTimeoutMs: 5000, NavigationTimeoutMs: 30000,
		OutputDir: ".offstage", Tools: []string{"core", "diagnostics", "visual", "audit", "testing", "automation"}, Footer: true, FailOn: "never",
		LogLevel: "info", ReplyWithinMs: 50000,
		CruxEndpoint: "https://chromeuxreport.googleapis.com/v1/records:queryRecord",
		MaxSessions:  3, SessionIdleMs: 600000,
	}
	if got := Defaults(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestLoad(t *testing.T) {
	const clean = "{\n\"leaseMs\": 1\n}\n"
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		return text
	}
	lease := func(ms int) func(*Settings) { return func(s *Settings) { s.LeaseMs = ms } }
	for name, c := range map[string]struct {
		sources
		change func(*Settings)
	}{
		"file":                {sources{file: clean}, lease(1)},
		"variable over file":  {sources{clean, "OFFSTAGE_LEASE_MS=2", ""}, lease(2)},
		"flag over both":      {sources{clean, "OFFSTAGE_LEASE_MS=2", "--lease-ms 3"}, lease(3)},
		"flag at its default": {sources{clean, "", "--lease-ms 15000"}, lease(15000)},
		"blank file":          {sources{file: "\ufeff\r\n \n"}, lease(15000)},
		"BOM and CRLF":        {sources{file: "\ufeff\r\n" + strings.ReplaceAll(clean, "\n", "\r\n")}, lease(1)},
		"UTF-16 LE":           {sources{file: utf16(unicode.LittleEndian)}, lease(1)},
		"UTF-16 BE":           {sources{file: utf16(unicode.BigEndian)}, lease(1)},
		"other spellings":     {sources{file: `{"Version": 1, "LEASE_MS": "1", "agent": null}`}, lease(1)},
		"switches":            {sources{flags: "--headed --footer=false"}, func(s *Settings) { s.Headed, s.Footer = true, false }},
		"choice in capitals":  {sources{env: "OFFSTAGE_DEBUGGER=Never"}, func(s *Settings) { s.Debugger = "never" }},
		"list replaces a list": {
			sources{`{"tools": ["audit"]}`, "", "--tools core,visual --tools core"},
			func(s *Settings) { s.Tools = []string{"core", "visual"} },
		},
		"comma in a path": {sources{flags: "--allow-dir a,b --allow-dir c"}, func(s *Settings) { s.AllowDir = []string{"a,b", "c"} }},
		"paths in a variable": {
			sources{env: "OFFSTAGE_ALLOW_DIR=a" + string(os.PathListSeparator) + "b"},
			func(s *Settings) { s.AllowDir = []string{"a", "b"} },
		},
		"tilde": {sources{`{"allowDir": "~/a"}`, "HOME=/u USERPROFILE=/u", ""}, func(s *Settings) { s.AllowDir = []string{"/u/a"} }},
	} {
		t.Run(name, func(t *testing.T) {
			want := Defaults()
			c.change(&want)
			if got, err := c.load(t); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v, %v\nwant %+v", got, err, want)
			}
		})
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for want, from := range map[string]sources{
		`--debugger: "maybe" is not a choice. Use one of auto, never, always`: {flags: "--debugger maybe"},
		`--tools: "cor" is not a choice`:                                      {flags: "--tools audit,cor"},
		`--tools: the list is empty`:                                          {flags: "--tools="},
		`--output-dir: the value is empty`:                                    {flags: "--output-dir="},
		`OFFSTAGE_LEASE_MS: "5s" will not do`:                                 {env: "OFFSTAGE_LEASE_MS=5s"},
		`OFFSTAGE_HEADED: "maybe" is not a choice`:                            {env: "OFFSTAGE_HEADED=maybe"},
		`elementTimeoutMs: "0" will not do. Use a whole number from 1`:        {file: `{"elementTimeoutMs": 0}`},
		`"debuger" is not a setting. The keys are version, browser,`:          {file: `{"debuger": "never"}`},
		`has version 2, and this Offstage reads up to version 1`:              {file: `{"aNewKey": 1, "version": 2}`},
		`"Headed" and "headed" are the same setting`:                          {file: `{"headed": true, "Headed": false}`},
		`agent: [a] is not a single value`:                                    {file: `{"agent": ["a"]}`},
		`config.json: line 2: `:                                               {file: "{\n" + `"outputDir": "C:\Users"}`},
		`"clas" is not a key here`:                                            {file: `{"environments": {"a": {"clas": "local"}}}`},
		`the environment "a": class: "prod" is not a choice`:                  {file: `{"environments": {"a": {"class": "prod"}}}`},
		`"a" and "b" have the same origin`: {
			file: `{"environments": {"a": {"class": "local", "origin": "https://x.test"}, "b": {"class": "production", "origin": "https://X.test:443/"}}}`,
		},
		`--config missing.json: `:        {flags: "--config missing.json"},
		`never touch a person's profile`: {flags: "--storage-state a.json --browser live"},
		`--header takes the origin`:      {flags: "--header X-Token:abc"},
		`--proxy holds credentials`:      {flags: "--proxy http://a:b@localhost:1"},
		`does not hold an object`:        {file: `[]`},
	} {
		t.Run(want, func(t *testing.T) {
			if _, err := from.load(t); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestReferenceGivesAllThreeNames(t *testing.T) {
	const row = "| `--element-timeout-ms` | `OFFSTAGE_ELEMENT_TIMEOUT_MS` | `elementTimeoutMs` | `5000` | How long"
	if table := Reference(); !strings.Contains(table, row) {
		t.Errorf("got\n%s", table)
	}
}
