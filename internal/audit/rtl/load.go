package rtl

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"offstage/internal/audit/findings"
	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/emulate"
	"offstage/internal/page/navigate"
	"offstage/internal/page/scratch"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

var classTrigger = regexp.MustCompile(`^class[:=]\.?([\w-]+)$`)

// Trigger is how a page is switched. The zero value is the dir attribute.
type Trigger struct{ class, locale, url string }

// ParseTrigger reads attribute, class:NAME, locale:TAG or the address of the right-to-left page.
func ParseTrigger(text string) (t Trigger, err error) {
	tag, isLocale := strings.CutPrefix(text, "locale:")
	switch class := classTrigger.FindStringSubmatch(text); {
	case text == "" || text == "attribute":
	case class != nil:
		t.class = class[1]
	case isLocale:
		t.locale, err = emulate.ParseLocale(tag)
	case strings.Contains(text, "/"):
		t.url, err = navigate.Address(text)
	default:
		err = fault.New(fault.BadArgs, "trigger is %s. "+
			"It must be attribute, class:NAME, locale:ar, or the right-to-left page's address.", reply.Quote(text, 80))
	}
	return t, err
}

// Options are which page to compare, and how.
type Options struct {
	Page    scratch.Options
	Scope   wire.AuditScope
	Trigger Trigger
	Arabic  bool
}

// Audit loads the page in each direction, and calls finish while the right-to-left one is open.
func Audit(ctx context.Context, source *browser.Tab, options Options, finish func(context.Context, *browser.Tab, *findings.Report) error) error {
	return options.load(ctx, source, false, nil, func(ctx context.Context, _ *browser.Tab, ltr wire.Sides) error {
		quiet, _ := reply.Collect(ctx)
		if options.Trigger.url != "" {
			quiet = ctx // Another address has its own status and redirects to tell of.
		}
		return options.load(quiet, source, true, ltr.Texts, func(_ context.Context, tab *browser.Tab, rtl wire.Sides) error {
			report := CompareDirections(ltr, rtl)
			if err := citeInOwnWords(ctx, tab, report); err != nil {
				return err
			}
			return finish(ctx, tab, report)
		})
	})
}

// citeInOwnWords names the elements by the page's text, which its author knows, and not by the letters put in its place.
func citeInOwnWords(ctx context.Context, tab *browser.Tab, report *findings.Report) error {
	_, err := wire.ShowArabic.In(ctx, tab, wire.MainFrame, false)
	if err = cmp.Or(err, report.Cite(ctx, tab)); err == nil {
		_, err = wire.ShowArabic.In(ctx, tab, wire.MainFrame, true)
	}
	return err
}

// load sets the direction before the page's scripts run, since many read it only once.
func (o Options) load(
	ctx context.Context, source *browser.Tab, isRTL bool, texts map[string]string,
	then func(context.Context, *browser.Tab, wire.Sides) error,
) (err error) {
	page, query := o.Page, wire.SideQuery{Scope: o.Scope, Arabic: o.Arabic, Texts: texts}
	switch t := o.Trigger; {
	case t.url != "" && isRTL:
		page.URL = t.url
	case t.locale != "":
		page.Emulation.Locale = map[bool]string{true: t.locale, false: "en-US"}[isRTL]
	case t.url == "":
		query.Root = &wire.Root{RTL: isRTL, Class: t.class}
	}
	if page.URL, err = scratch.Address(source, page.URL); err != nil {
		return err
	}
	return scratch.Open(ctx, source, page.Emulation, func(ctx context.Context, tab *browser.Tab) error {
		if query.Root != nil {
			if _, err := wire.PresetRoot.On(ctx, tab, *query.Root); err != nil {
				return err
			}
		}
		if err := scratch.Load(ctx, tab, page); err != nil {
			return err
		}
		sides, err := wire.MeasureSides.In(ctx, tab, wire.MainFrame, query)
		if err != nil {
			return err
		}
		return then(ctx, tab, sides)
	})
}
