package emulate

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"

	"offstage/internal/browser"
	"offstage/internal/wire"
)

type conditions = network.OverrideNetworkStateParams

// networks are the presets of Chrome's DevTools, in milliseconds and bytes a second.
var networks = map[string]conditions{
	"offline": {Offline: true},
	"slow-3g": {Latency: 2000, DownloadThroughput: 50_000, UploadThroughput: 50_000},
	"slow-4g": {Latency: 562.5, DownloadThroughput: 180_000, UploadThroughput: 84_375},
	"fast-4g": {Latency: 165, DownloadThroughput: 1_012_500, UploadThroughput: 168_750},
}

// throttle is deprecated and gone from cdproto, but its successors are newer than the oldest Chrome that we support.
var throttle = cdp.Command[conditions, cdp.Empty]{Method: "Network.emulateNetworkConditions"}

// enableNetwork is shared with other features, so it is wanted but never dropped.
var enableNetwork = browser.Setting{
	Set:   browser.Command(network.Enable, network.EnableParams{}),
	Clear: browser.Command(network.Disable, cdp.Empty{}),
}

// host is what the settings depend on besides the options.
type host struct {
	// zoom is the person's for the site, which Chrome applies on top of an emulated size.
	zoom float64
	// chrome is the browser's major version.
	chrome string
}

// settings translates the options for the protocol.
func (o Options) settings(h host) (all []browser.Setting) {
	add := func(is bool, s browser.Setting) {
		if is {
			all = append(all, s)
		}
	}
	add(o.Size() != Viewport{}, browser.Setting{
		Set:   browser.Command(emulation.SetDeviceMetricsOverride, o.metrics(h.zoom)),
		Clear: browser.Command(emulation.ClearDeviceMetricsOverride, cdp.Empty{}),
	})
	add(o.IsMobile(), setting(emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true, MaxTouchPoints: 5}))
	add(o.IsMobile() || o.UserAgent != "" || o.Locale != "", setting(emulation.SetUserAgentOverride, o.identity(h.chrome)))
	add(o.Locale != "", setting(emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{Locale: o.Locale}))
	add(o.Timezone != "", setting(emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: o.Timezone}))
	add(o.Media+o.ColorScheme+o.ReducedMotion+o.ForcedColors+o.Contrast != "", browser.Setting{
		Set:   browser.Command(emulation.SetEmulatedMedia, o.media()),
		Clear: browser.Command(emulation.SetEmulatedMedia, Options{}.media()),
	})
	add(o.Geolocation != nil, browser.Setting{Set: browser.Operation(wire.Locate, o.Geolocation), Clear: browser.Operation(wire.Locate, nil)})
	add(o.CPU > 1, browser.Setting{
		Set:   browser.Command(emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: o.CPU}),
		Clear: browser.Command(emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 1}),
	})

	headers := network.Headers{}
	for name, value := range o.Headers {
		headers[name] = value
	}
	add(len(headers) > 0 || o.Network != "", enableNetwork)
	add(len(headers) > 0, browser.Setting{
		Set:   browser.Command(network.SetExtraHTTPHeaders, network.SetExtraHTTPHeadersParams{Headers: headers}),
		Clear: browser.Command(network.SetExtraHTTPHeaders, network.SetExtraHTTPHeadersParams{Headers: network.Headers{}}),
	})
	add(o.Network != "", browser.Setting{
		Set:   browser.Command(throttle, networks[o.Network]),
		Clear: browser.Command(throttle, conditions{DownloadThroughput: -1, UploadThroughput: -1}),
	})
	return all
}

// setting is for a command that its zero parameters undo.
func setting[P, R any](command cdp.Command[P, R], params P) browser.Setting {
	var none P
	return browser.Setting{Set: browser.Command(command, params), Clear: browser.Command(command, none)}
}

func (o Options) metrics(zoom float64) emulation.SetDeviceMetricsOverrideParams {
	if o.IsMobile() {
		zoom = 1 // A phone has none, and Chrome leaves it out.
	}
	v := o.Size()
	zoomed := func(side int) int64 { return int64(math.Round(float64(side) * zoom)) }
	params := emulation.SetDeviceMetricsOverrideParams{
		Width: zoomed(v.Width), Height: zoomed(v.Height), DeviceScaleFactor: v.Scale / zoom, Mobile: o.IsMobile(),
	}
	if o.IsMobile() {
		params.ScreenOrientation = &emulation.ScreenOrientation{Type: "portraitPrimary"}
		if v.Width > v.Height {
			params.ScreenOrientation = &emulation.ScreenOrientation{Type: "landscapePrimary", Angle: 90}
		}
	}
	return params
}

// identity is one command for the user agent and the language, so each keeps the other. Without metadata Chrome
// sends no client hints, as Safari does not.
func (o Options) identity(chrome string) emulation.SetUserAgentOverrideParams {
	system := o.Device.system
	params := emulation.SetUserAgentOverrideParams{
		UserAgent: cmp.Or(o.UserAgent, system.userAgent(chrome)), AcceptLanguage: o.Locale, Platform: system.platform(),
	}
	if language, _, hasRegion := strings.Cut(o.Locale, "-"); hasRegion {
		params.AcceptLanguage += "," + language
	}
	if o.UserAgent == "" && (system == androidPhone || system == androidTablet) {
		params.UserAgentMetadata = &emulation.UserAgentMetadata{
			Platform: "Android", PlatformVersion: "14", Model: o.Device.Name, Mobile: system == androidPhone,
		}
	}
	return params
}

// media names every feature, with an empty value for each that is not emulated.
func (o Options) media() emulation.SetEmulatedMediaParams {
	params := emulation.SetEmulatedMediaParams{Media: o.Media}
	features := o.features()
	for _, name := range slices.Sorted(maps.Keys(features)) {
		params.Features = append(params.Features, &emulation.MediaFeature{Name: name, Value: features[name]})
	}
	return params
}
