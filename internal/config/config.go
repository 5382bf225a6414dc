// Package config reads Offstage's settings from flags, OFFSTAGE_* variables and config.json, in that precedence.
//
// It is in the base layer, and may import only other base packages.
package config

import (
	"cmp"
	"fmt"
	"os"
	"reflect"
	"strings"

	"github.com/spf13/pflag"

	"offstage/internal/home"
	"offstage/internal/origin"
	"offstage/internal/wire"
)

// Settings declares every setting. A field such as LeaseMs gives the flag --lease-ms, the variable
// OFFSTAGE_LEASE_MS, the key leaseMs and a row of the reference. Its tags are:
//
//	help     what it does
//	default  its value when nothing sets it
//	choices  the only values it takes
//	range    the least and the greatest number it takes
//	path     "true" for paths, in which ~ is expanded and a comma separates nothing
//	whole    "true" for a list whose items hold commas and spaces; in a variable each has a line
//	link     "true" if it chooses the browser or is fixed on connecting, and so cannot change while an agent lasts
type Settings struct {
	Browser             string   `link:"true" default:"auto" help:"Which browser: live (yours), launch (a private one), auto (yours once installed), or a connected browser's name"`
	BrowserPath         string   `link:"true" path:"true" help:"The Chromium or Chrome to launch, instead of the first one found"`
	Headed              bool     `link:"true" help:"Show the launched browser's window"`
	Debugger            string   `link:"true" default:"auto" choices:"auto,never,always" help:"When Chrome's debugger may attach"`
	LeaseMs             int      `default:"15000" range:"0,3600000" help:"How long the debugger stays attached after its last use"`
	AdvancedIdleMs      int      `default:"300000" range:"1,3600000" help:"How long advanced mode keeps the debugger on an idle tab; the next call brings it back"`
	ElementTimeoutMs    int      `default:"5000" range:"1,3600000" help:"How long an action waits for its element"`
	NavigationTimeoutMs int      `default:"30000" range:"1,3600000" help:"How long a navigation may take"`
	ProjectDir          string   `path:"true" help:"The project's folder, instead of the client's roots or the working directory; ignored if it is no folder"`
	OutputDir           string   `default:".offstage" path:"true" help:"The folder for screenshots and other files"`
	AllowDir            []string `path:"true" help:"Another folder that tools may read and write; can be repeated"`
	Tools               []string `default:"core,diagnostics,visual,audit,testing,automation" choices:"core,diagnostics,visual,audit,testing,automation" help:"The groups of tools to offer"`
	Agent               string   `help:"The agent's name, which labels its tab group and links successive shell calls"`
	Footer              bool     `default:"true" help:"After each action, name its writes and count new console errors and issues"`
	FailOn              string   `default:"never" choices:"never,critical,serious,moderate,minor" help:"Fail an audit that has a new finding at least this severe, or that could not cover everything"`
	AllowOrigin         []string `link:"true" help:"A site that agent tabs may reach, which forbids all others: example.com, localhost:3000 or https://example.com; can be repeated"`
	BlockOrigin         []string `link:"true" help:"A site that agent tabs may not reach; can be repeated"`
	TestOrigin          []string `help:"A site besides local ones on which audit_forms and audit_dead_clicks may change data; can be repeated"`
	ReadOnly            bool     `help:"Refuse every call that could change a page or its data"`
	AllowDevServer      bool     `help:"Offer dev_server, with which the agent can run any command as you"`
	NoEval              bool     `help:"Refuse every argument that can carry a script"`
	LogLevel            string   `default:"info" choices:"off,error,info,debug" help:"What the debug log keeps: errors, each call too, or each step of a call in the server, relay and extension"`
	ReplyWithinMs       int      `default:"50000" range:"0,3600000" help:"How long an MCP client waits for a call before it is told to repeat it, while the work goes on; 0 for no limit"`
	HTTP                string   `help:"Serve Streamable HTTP on this loopback address or port, instead of stdio"`
	Token               []string `help:"A bearer token for --http, one for each client; without any, one is made and printed"`
	CruxKey             string   `help:"A key for Google's Chrome UX Report API, which offers browser_perf_field_data"`
	CruxEndpoint        string   `default:"https://chromeuxreport.googleapis.com/v1/records:queryRecord" help:"Where that API is"`

	StorageState            string   `link:"true" path:"true" help:"A saved sign-in, in Playwright's format, for the launched browser"`
	Actor                   string   `link:"true" help:"Sign the launched browser in as this account of the configured environments, or as ephemeral:NAME"`
	Header                  []string `link:"true" whole:"true" help:"A header that a launched browser sends to one origin, as in \"https://example.com X-Token: abc\"; can be repeated"`
	BasicAuth               []string `link:"true" whole:"true" help:"Credentials that a launched browser sends to one origin, as in \"https://example.com user:password\"; can be repeated"`
	Proxy                   string   `link:"true" help:"The proxy of a launched browser, such as http://proxy.example.com:3128"`
	IgnoreCertificateErrors bool     `link:"true" help:"Have a launched browser accept any certificate"`
	MaxSessions             int      `default:"3" range:"1,20" help:"How many test sessions an agent may have open"`
	SessionIdleMs           int      `default:"600000" range:"1,86400000" help:"How long a test session may be idle before it is ended and reported"`
	Config                  string   `path:"true" help:"A file like config.json, whose keys outrank that one's"`

	// Environments come from a file alone, so they have no tags.
	Environments map[string]Environment
}

// Defaults returns the settings as they are when nothing sets them.
func Defaults() Settings {
	var settings Settings
	for _, s := range declared {
		if s.fallback == "" {
			continue
		}
		if err := s.assign(&settings, s.fallback); err != nil {
			panic(fmt.Sprintf("the default of %s: %v", s.key, err))
		}
	}
	return settings
}

// Bind adds a flag for every setting.
func Bind(flags *pflag.FlagSet) {
	for _, s := range declared {
		flag := flags.VarPF(&flagValue{setting: s}, s.flag, "", s.usage())
		if s.typeName() == "bool" {
			flag.NoOptDefVal = "true"
		}
	}
}

// Load reads the settings. flags is a parsed set that Bind has seen, or nil.
func Load(flags *pflag.FlagSet, dir home.Dir) (Settings, error) {
	settings := Defaults()
	if err := applyFile(&settings, dir.Config()); err != nil {
		return Settings{}, fmt.Errorf("%s: %w", dir.Config(), err)
	}
	// The flags and variables name the second file, and outrank it.
	err := applyGiven(&settings, flags)
	if err == nil && settings.Config != "" {
		err = applyNamedFile(&settings, settings.Config)
	}
	if err := cmp.Or(err, applyGiven(&settings, flags)); err != nil {
		return Settings{}, err
	}
	_, err = origin.Parse(settings.AllowOrigin, settings.BlockOrigin)
	return settings, cmp.Or(err, origin.CheckForTesting(settings.TestOrigin), settings.checkPrivate())
}

func applyGiven(settings *Settings, flags *pflag.FlagSet) error {
	for _, s := range declared {
		source, texts := "--"+s.flag, given(flags, s)
		if text := os.Getenv(s.variable); texts == nil && text != "" {
			source, texts = s.variable, s.splitVariable(text)
		}
		if texts == nil {
			continue
		}
		if err := s.assign(settings, texts...); err != nil {
			return fmt.Errorf("%s: %w", source, err)
		}
	}
	return nil
}

// WithLinkOf returns the settings with the other's values for those that have the tag link.
func (s Settings) WithLinkOf(other Settings) Settings {
	for _, declared := range declared {
		if field := declared.field; field.Tag.Get("link") == "true" {
			reflect.ValueOf(&s).Elem().FieldByIndex(field.Index).Set(reflect.ValueOf(other).FieldByIndex(field.Index))
		}
	}
	return s
}

// HasLinkOf reports whether both agree on all that have the tag link.
func (s Settings) HasLinkOf(other Settings) bool { return reflect.DeepEqual(s, s.WithLinkOf(other)) }

// Shareable lists the settings that differ from their defaults. It only says of a path, a site or a secret that it is set.
func (s Settings) Shareable() string {
	var lines strings.Builder
	defaults := reflect.ValueOf(Defaults())
	for _, declared := range declared {
		value := reflect.ValueOf(s).FieldByIndex(declared.field.Index)
		switch kind := value.Kind(); {
		case reflect.DeepEqual(value.Interface(), defaults.FieldByIndex(declared.field.Index).Interface()):
		case kind == reflect.Int || kind == reflect.Bool || declared.choices != nil:
			fmt.Fprintf(&lines, "--%s is %v\n", declared.flag, value)
		default:
			fmt.Fprintf(&lines, "--%s is set\n", declared.flag)
		}
	}
	return cmp.Or(lines.String(), "All are at their defaults.\n")
}

// Policy is where the agent may go. Load has refused settings that cannot be read as one.
func (s Settings) Policy() wire.Policy {
	policy, _ := origin.Parse(s.AllowOrigin, s.BlockOrigin)
	return policy
}

// Reference is a Markdown table of the settings.
func Reference() string {
	var table strings.Builder
	table.WriteString("| Flag | Variable | Key in config.json | Default | Meaning |\n|---|---|---|---|---|\n")
	for _, s := range declared {
		fallback := ""
		if s.fallback != "" {
			fallback = "`" + s.fallback + "`"
		}
		fmt.Fprintf(&table, "| `--%s` | `%s` | `%s` | %s | %s |\n", s.flag, s.variable, s.key, fallback, s.usage())
	}
	return table.String()
}

// flagValue keeps a flag's text as typed, so that Load judges all three sources alike.
type flagValue struct {
	setting
	texts []string
}

func (v *flagValue) Set(text string) error {
	v.texts = append(v.texts, text)
	return nil
}

func (v *flagValue) String() string { return v.fallback }
func (v *flagValue) Type() string   { return v.typeName() }

func given(flags *pflag.FlagSet, s setting) []string {
	if flags == nil || !flags.Changed(s.flag) {
		return nil
	}
	if value, ok := flags.Lookup(s.flag).Value.(*flagValue); ok {
		return value.texts
	}
	return nil
}
