package tools

import (
	"cmp"
	"context"
	"strings"

	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/emulate"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

type emulateArgs struct {
	Device        string   `json:"device,omitzero" doc:"Screen, touch and user agent: iPhone 15, Pixel 8, iPad Air, mobile, tablet…"`
	Viewport      string   `json:"viewport,omitzero" doc:"390x844, or 390x844@2"`
	UserAgent     string   `json:"userAgent,omitzero" help:"The User-Agent header and navigator.userAgent"`
	Headers       string   `json:"headers,omitzero" text:"json" secret:"always" doc:"JSON object, added to every request of the tab"`
	Geolocation   string   `json:"geolocation,omitzero" doc:"latitude,longitude"`
	Locale        string   `json:"locale,omitzero" doc:"de-DE" help:"A language tag, such as de-DE"`
	Timezone      string   `json:"timezone,omitzero" doc:"Europe/Berlin" help:"An IANA name, such as Europe/Berlin"`
	ColorScheme   string   `json:"colorScheme,omitzero" enum:"light,dark" help:"The value of prefers-color-scheme"`
	ReducedMotion string   `json:"reducedMotion,omitzero" enum:"reduce,no-preference" help:"The value of prefers-reduced-motion"`
	ForcedColors  string   `json:"forcedColors,omitzero" enum:"active,none" help:"The value of forced-colors"`
	Contrast      string   `json:"contrast,omitzero" enum:"more,less,no-preference" help:"The value of prefers-contrast"`
	Media         string   `json:"media,omitzero" enum:"screen,print" help:"The CSS media type"`
	Network       string   `json:"network,omitzero" enum:"offline,slow-3g,slow-4g,fast-4g" help:"Cut off or slow down the network"`
	CPU           float64  `json:"cpu,omitzero" range:"1,20" doc:"Times slower" help:"How many times slower the CPU runs"`
	Clear         []string `json:"clear,omitzero" doc:"Names of options to take off, or all"`
}

func (a emulateArgs) Check() error {
	_, err := a.applyTo(emulate.Options{})
	return err
}

// applyTo clears first, so that one call can start afresh.
func (a emulateArgs) applyTo(options emulate.Options) (emulate.Options, error) {
	more := emulate.Options{
		UserAgent: a.UserAgent, Timezone: a.Timezone, ColorScheme: a.ColorScheme, ReducedMotion: a.ReducedMotion,
		ForcedColors: a.ForcedColors, Contrast: a.Contrast, Media: a.Media, Network: a.Network, CPU: a.CPU,
	}
	if strings.ContainsAny(a.UserAgent, "\r\n\x00") {
		return options, badArgs("userAgent holds a line break. Give it on one line.")
	}
	options, err := options.Without(strings.Fields(strings.ReplaceAll(strings.Join(a.Clear, " "), ",", " "))...)
	err = cmp.Or(err,
		parseInto(&more.Device, a.Device, emulate.FindDevice),
		parseInto(&more.Viewport, a.Viewport, emulate.ParseViewport),
		parseInto(&more.Headers, a.Headers, emulate.ParseHeaders),
		parseInto(&more.Geolocation, a.Geolocation, emulate.ParsePlace),
		parseInto(&more.Locale, a.Locale, emulate.ParseLocale),
	)
	return options.With(more), err
}

// parseInto leaves the field alone for an argument that was not given.
func parseInto[T any](field *T, text string, parse func(string) (T, error)) (err error) {
	if text != "" {
		*field, err = parse(text)
	}
	return err
}

var emulateTool = dispatch.Spec[emulateArgs]{
	Name: "browser_emulate",
	Doc: "Have one tab pretend to be another device, place or network, and read back what its page finds. Options add up until cleared. " +
		"Needs browser_advanced_mode. Reload for what the server or start-up scripts decide.",
	Traits:  dispatch.Replayed[emulateArgs],
	Effect:  dispatch.Arranges,
	Returns: []reply.Result{emulate.Report{}},
	Run: func(ctx context.Context, call dispatch.Call, a emulateArgs) (reply.Result, error) {
		options, err := a.applyTo(emulate.Of(call.Tab))
		if err != nil {
			return nil, err
		}
		// Outside advanced mode nothing is emulated, so asking or clearing needs no debugger.
		if call.Tab.Info().Advanced || !options.IsEmpty() {
			if err := pretend(ctx, call, options); err != nil {
				return nil, err
			}
		}
		return emulate.ReadBack(ctx, call.Tab), nil
	},
}

func pretend(ctx context.Context, call dispatch.Call, options emulate.Options) error {
	debugger, err := call.Tab.Advanced(ctx, "lasting emulation")
	if err != nil {
		return err
	}
	zoom, err := wire.Zoom.On(ctx, call.Tab, wire.None{})
	if err != nil {
		return err
	}
	return emulate.Set(ctx, call.Tab, debugger, options, zoom)
}
