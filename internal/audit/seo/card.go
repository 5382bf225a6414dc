package seo

import (
	"bytes"
	"cmp"
	"image"
	_ "image/gif" // A share image may be one, although no picture of ours is.
	"net/http"
	"slices"
	"strings"

	"offstage/internal/audit/fetch"
	"offstage/internal/audit/findings"
	"offstage/internal/imaging"
	"offstage/internal/origin"
	"offstage/internal/reply"
)

// The bounds are Facebook's. https://developers.facebook.com/docs/sharing/webmasters/images
const (
	maxImage = 8 << 20
	minSide  = 200
	// shownSide is enough to see what the image is of.
	shownSide = 400
)

var (
	thinCard = findings.Rule{
		ID: "card-incomplete", Severity: findings.Moderate, Title: "A shared link will have a poor preview",
		Fix: "Add og:title, og:description, an absolute og:image and twitter:card to the served HTML: previews run no script.",
	}
	brokenImage = findings.Rule{
		ID: "card-image-broken", Severity: findings.Serious, Title: "The share image does not load",
		Fix: "Name a PNG, JPEG, WebP or GIF that needs no sign-in.",
	}
	unfitImage = findings.Rule{
		ID: "card-image-size", Severity: findings.Moderate, Title: "Previews will refuse the share image",
		Fix: "Use one of about 1200×630, under 8 MB.",
	}

	twitterCards = []string{"summary", "summary_large_image", "app", "player"}
)

func (f facts) shareImage() string {
	return cmp.Or(f.meta("og:image"), f.meta("og:image:url"), f.meta("twitter:image"))
}

func (f facts) checkCard(report *findings.Report) {
	missing := slices.DeleteFunc([]string{"og:title", "og:description", "og:image", "twitter:card"}, func(name string) bool {
		return f.meta(name) != "" || f.meta(name+":url") != ""
	})
	if len(missing) > 0 {
		report.Add(thinCard, findings.Saying("it lacks %s", strings.Join(missing, ", ")))
	}
	if card := f.meta("twitter:card"); card != "" && !slices.Contains(twitterCards, card) {
		report.Add(thinCard, findings.Saying("twitter:card is %s, not one of %s", reply.Quote(card, 40), strings.Join(twitterCards, ", ")))
	}
	if address := f.shareImage(); address != "" && origin.OriginOf(address) == "" {
		report.Add(thinCard, findings.Saying("the image's address, %s, is not absolute", reply.URL(address)))
	}
	report.PassUnless("share card", thinCard)
}

func (f facts) checkShareImage(report *findings.Report) {
	switch trail := f.image; {
	case trail == nil:
	case trail.Refused != "" || trail.IsUnanswered() || trail.Status == http.StatusTooManyRequests:
		report.Gap("The share image: %v.", trail)
	case !trail.IsOK():
		report.Add(brokenImage, findings.Saying("%v", trail))
	case trail.Cut:
		report.Add(unfitImage, findings.Saying("%s is over 8 MB", reply.URL(trail.Last())))
	default:
		measure(report, *trail)
	}
}

func measure(report *findings.Report, trail fetch.Trail) {
	size, format, err := image.DecodeConfig(bytes.NewReader(trail.Body))
	switch address := reply.URL(trail.Last()); {
	case err != nil && strings.Contains(trail.Type, "avif"):
		report.Gap("The size of the share image, %s: AVIF is not read here, nor by every preview.", address)
	case err != nil:
		report.Add(brokenImage, findings.Saying("%s is %s, and not an image that previews show", address, reply.Quote(trail.Type, 40)))
	case min(size.Width, size.Height) < minSide:
		report.Add(unfitImage, findings.Saying("%s is %d×%d, and the least is %d×%[4]d", address, size.Width, size.Height, minSide))
	default:
		report.Pass("share image %d×%d, %s", size.Width, size.Height, reply.Size(int64(len(trail.Body))))
	}
	if data, err := thumbnail(format, trail.Body); err == nil {
		report.Exhibits = append(report.Exhibits, reply.Image{MIME: "image/jpeg", Data: data})
		report.Note("The last picture is the share image.")
	}
}

func thumbnail(format string, data []byte) ([]byte, error) {
	picture, err := imaging.Read(format, data)
	if err != nil {
		return nil, err
	}
	pixels, err := picture.Pixels()
	if err != nil {
		return nil, err
	}
	if side := max(pixels.Rect.Dx(), pixels.Rect.Dy()); side > shownSide {
		pixels = imaging.Shrink(pixels, shownSide/float64(side))
	}
	return imaging.Of(pixels).Encode(imaging.Encoding{Format: imaging.JPEG})
}
