package emulate

import (
	"cmp"
	"maps"
	"net/textproto"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // Windows and many containers have no list of zones.

	"golang.org/x/text/language"

	"offstage/internal/fault"
	"offstage/internal/lenient"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// Options are what a tab is to pretend. A zero field leaves the truth.
type Options struct {
	Device Device
	// Viewport and UserAgent outrank the device's.
	Viewport    Viewport
	UserAgent   string
	Headers     map[string]string
	Geolocation *wire.Place
	Locale      string
	Timezone    string

	// These take the values of the media features, and Media is screen or print.
	ColorScheme, ReducedMotion, ForcedColors, Contrast, Media string

	// Network is a key of networks.
	Network string
	// CPU is how many times slower.
	CPU float64
}

// With adds more. A new device replaces the viewport and user agent, and headers are added to those there are.
func (o Options) With(more Options) Options {
	if more.Device != (Device{}) {
		o.Device, o.Viewport, o.UserAgent = more.Device, Viewport{}, ""
	}
	if more.Headers != nil {
		headers := map[string]string{}
		maps.Copy(headers, o.Headers)
		maps.Copy(headers, more.Headers)
		o.Headers = headers
	}
	o.Viewport = cmp.Or(more.Viewport, o.Viewport)
	o.UserAgent = cmp.Or(more.UserAgent, o.UserAgent)
	o.Geolocation = cmp.Or(more.Geolocation, o.Geolocation)
	o.Locale = cmp.Or(more.Locale, o.Locale)
	o.Timezone = cmp.Or(more.Timezone, o.Timezone)
	o.ColorScheme = cmp.Or(more.ColorScheme, o.ColorScheme)
	o.ReducedMotion = cmp.Or(more.ReducedMotion, o.ReducedMotion)
	o.ForcedColors = cmp.Or(more.ForcedColors, o.ForcedColors)
	o.Contrast = cmp.Or(more.Contrast, o.Contrast)
	o.Media = cmp.Or(more.Media, o.Media)
	o.Network = cmp.Or(more.Network, o.Network)
	o.CPU = cmp.Or(more.CPU, o.CPU)
	return o
}

// Without takes options off by the names of browser_emulate's arguments, or "all".
func (o Options) Without(names ...string) (Options, error) {
	text := func(field *string) func() { return func() { *field = "" } }
	clearers := map[string]func(){
		"all":         func() { o = Options{} },
		"device":      func() { o.Device = Device{} },
		"viewport":    func() { o.Viewport = Viewport{} },
		"headers":     func() { o.Headers = nil },
		"geolocation": func() { o.Geolocation = nil },
		"cpu":         func() { o.CPU = 0 },
		"userAgent":   text(&o.UserAgent), "locale": text(&o.Locale), "timezone": text(&o.Timezone),
		"colorScheme": text(&o.ColorScheme), "reducedMotion": text(&o.ReducedMotion), "forcedColors": text(&o.ForcedColors),
		"contrast": text(&o.Contrast), "media": text(&o.Media), "network": text(&o.Network),
	}
	for _, name := range names {
		clearer, ok := clearers[name]
		if !ok {
			return o, fault.New(fault.BadArgs, "clear names %s. It takes: %s.", reply.Quote(name, 80),
				strings.Join(slices.Sorted(maps.Keys(clearers)), ", "))
		}
		clearer()
	}
	return o, nil
}

// IsEmpty reports whether the options pretend nothing.
func (o Options) IsEmpty() bool { return len(o.list()) == 0 }

// Size is the viewport in force, which is zero if there is none.
func (o Options) Size() Viewport {
	v := cmp.Or(o.Viewport, o.Device.Viewport)
	v.Scale = cmp.Or(v.Scale, o.Device.Scale)
	return v
}

// IsMobile reports whether the device is a phone or a tablet.
func (o Options) IsMobile() bool { return o.Device.system != desktop }

// features gives the media features by their names in CSS.
func (o Options) features() map[string]string {
	return map[string]string{
		"prefers-color-scheme": o.ColorScheme, "prefers-reduced-motion": o.ReducedMotion,
		"forced-colors": o.ForcedColors, "prefers-contrast": o.Contrast,
	}
}

// ParsePlace reads "latitude,longitude", with the accuracy in metres as an optional third number.
func ParsePlace(text string) (*wire.Place, error) {
	parts := strings.Split(text, ",")
	numbers := []float64{0, 0, 10}
	ok := len(parts) == 2 || len(parts) == 3
	for i := 0; ok && i < len(parts); i++ {
		var err error
		numbers[i], err = strconv.ParseFloat(strings.TrimSpace(parts[i]), 64)
		ok = err == nil && numbers[i] >= []float64{-90, -180, 0}[i] && numbers[i] <= []float64{90, 180, 1e7}[i]
	}
	if !ok {
		return nil, fault.New(fault.BadArgs, "geolocation is %s. "+
			"It must be a latitude from -90 to 90 and a longitude from -180 to 180, such as 48.858,2.294.", reply.Quote(text, 80))
	}
	return &wire.Place{Latitude: numbers[0], Longitude: numbers[1], Accuracy: numbers[2]}, nil
}

// https://www.rfc-editor.org/rfc/rfc9110#name-tokens
var headerName = regexp.MustCompile("^[\\w!#$%&'*+.^`|~-]+$")

// ParseHeaders reads a JSON object, or lines of "Name: value". No error repeats a value, which may be a secret.
func ParseHeaders(text string) (map[string]string, error) {
	given := map[string]string{}
	if text = strings.TrimSpace(text); strings.HasPrefix(text, "{") {
		if lenient.Unmarshal([]byte(text), &given) != nil {
			return nil, fault.New(fault.BadArgs, `headers is not a JSON object of strings. Give one such as {"X-Test": "1"}.`)
		}
	} else {
		for line := range strings.Lines(text) {
			name, value, ok := strings.Cut(line, ":")
			if !ok {
				return nil, fault.New(fault.BadArgs, `headers has a line without a colon. Give lines such as "X-Test: 1", or a JSON object.`)
			}
			given[strings.TrimSpace(name)] = strings.TrimSpace(value)
		}
	}
	headers := map[string]string{}
	for name, value := range given {
		if !headerName.MatchString(name) || strings.ContainsAny(value, "\r\n\x00") {
			return nil, fault.New(fault.BadArgs, "the header %s cannot be sent. A name takes no spaces, and a value no line breaks.", reply.Quote(name, 40))
		}
		headers[textproto.CanonicalMIMEHeaderKey(name)] = value
	}
	return headers, nil
}

// ParseLocale returns a language tag in its usual form.
func ParseLocale(text string) (string, error) {
	tag, err := language.Parse(strings.TrimSpace(text))
	if err != nil {
		return "", fault.New(fault.BadArgs, "locale is %s. It must be a language tag such as de-DE.", reply.Quote(text, 80))
	}
	return tag.String(), nil
}

// ParseTimezone checks a name where there is no browser to ask.
func ParseTimezone(text string) (string, error) {
	name := strings.TrimSpace(text)
	if _, err := time.LoadLocation(name); err != nil || name == "" || name == "Local" {
		return "", badTimezone(text)
	}
	return name, nil
}

func badTimezone(name string) error {
	return fault.New(fault.BadArgs, "timezone is %s, and nothing was changed. It must be an IANA name such as Europe/Berlin.", reply.Quote(name, 80))
}
