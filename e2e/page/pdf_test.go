package page

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"offstage/e2e/rig"
)

// pdfOf writes a PDF with a page for each content stream, each with the annotations. Its fonts are F1, in Latin, and F2, in Japanese.
func pdfOf(trailer, annotations string, streams ...string) string {
	const fonts = `<</F1 <</Type/Font/Subtype/Type1/BaseFont/Helvetica>>
		/F2 <</Type/Font/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/90ms-RKSJ-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0
		/BaseFont/HeiseiMin-W3/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>
		/FontDescriptor<</Type/FontDescriptor/FontName/HeiseiMin-W3/Flags 6>>>>]>>>>`
	objects, kids := []string{"<</Type/Catalog/Pages 2 0 R>>", ""}, ""
	for _, stream := range streams {
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents %d 0 R/Resources<</Font%s>>%s>>", len(objects)+2, fonts, annotations),
			fmt.Sprintf("<</Length %d>>stream\n%s\nendstream", len(stream), stream))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d>>", kids, len(streams))
	file, table := "%PDF-1.7\n", fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Sprintf("%s%strailer<</Size %d/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF", file, table, len(objects)+1, trailer, len(file))
}

const onlyAPicture = "0 0 200 200 re f"

var statement = pdfOf("", "", "BT /F1 12 Tf 50 800 Td (Statement for May) Tj 0 -20 Td (Balance 82.50) Tj ET", onlyAPicture,
	"BT /F2 12 Tf 50 800 Td <93FA967B> Tj ET")

func TestAPDFBehindASignInIsReadAndSearched(t *testing.T) {
	agent := rig.NewMembersSite(t, rig.Begin(t, "--debugger=never"))
	agent.Serve("/", `<!doctype html><a href="/may.pdf">May</a><iframe title="Framed" src="/may.pdf"></iframe><embed src="/may.pdf">`)
	agent.Serve("/may.pdf", statement)
	agent.SignIn()
	var page rig.Reply
	rig.Eventually(t, "both frames", func() bool {
		page = agent.OK("browser_snapshot", nil)
		return strings.Count(page.Text, "[this is a PDF") == 2
	})
	agent.OK("browser_read", args{"target": page.Ref(`iframe "Framed"`)}, "Balance 82.50")
	agent.OK("browser_read", args{"target": "embed"}, "Balance 82.50")
	agent.OK("browser_find", args{"text": "balance"}, "2 matches", `in iframe "Framed"`, "In the frame at "+agent.Site.URL("/may.pdf")+": These pages")

	agent.Click("text=May", "This is a PDF; browser_read")
	agent.OK("browser_read", nil, "## Page 1 of 3\n\nStatement for May\nBalance 82.50\n\n## Page 3 of 3\n\n日本", "scanned or blank: 2.")
	agent.Fails("browser_scroll", args{"direction": "down"}, "NOT_ACTIONABLE", "this is a PDF", "browser_read")
	agent.OK("browser_find", args{"text": "82.50"}, `page [number=1] [line=2] [value="Balance 82.50"]`)
}

// textAt draws lines below one another, from a point.
func textAt(x, y int, lines ...string) string {
	return fmt.Sprintf("BT /F1 12 Tf 14 TL %d %d Td (%s) Tj ET ", x, y, strings.Join(lines, ") Tj T* ("))
}

func TestAPDFIsReadAsItIsLaidOut(t *testing.T) {
	left := []string{"Terms", "The notice period is thirty days from the", "date on which the letter was received by", "the other party."}
	right := []string{"Fees", "Every invoice is due within two weeks of", "its date, and a late one bears interest at", "the legal rate."}
	ledger := textAt(50, 400, "Item") + textAt(200, 400, "Debit") + textAt(350, 400, "Credit") +
		textAt(50, 386, "Rent") + textAt(208, 386, "500") + textAt(50, 372, "Refund") + textAt(362, 372, "500")
	invoice := textAt(50, 600, "Subtotal", "Tax", "Total") + textAt(300, 572, "121") + textAt(300, 600, "100", "21")
	const rows, sums = "Item\tDebit\tCredit\nRent\t500\nRefund\t\t500", "Subtotal\t100\nTax\t21\nTotal\t121"
	const scan = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID a EI Q "
	agent := rig.Begin(t)
	open := func(name, file string) {
		rig.ServeAs(agent.Site, name, http.StatusOK, file, "Content-Type", "application/pdf")
		agent.OK("browser_navigate", args{"url": agent.Site.URL(name)})
	}
	open("/laid.pdf", pdfOf("", "", ledger+invoice, textAt(50, 800, left...)+textAt(310, 800, right...)+invoice,
		"0 1 -1 0 595 0 cm "+ledger, scan+textAt(50, 10, "Scanned with a phone"), scan+textAt(50, 800, slices.Concat(left, right)...)))
	prose := strings.Join(slices.Concat(left, right), "\n")
	agent.OK("browser_read", nil, "1 of 5\n\n"+sums+"\n"+rows, "2 of 5\n\n"+prose+"\n"+sums, "3 of 5\n\n"+rows, "whose words are not read: 4.")
	agent.OK("browser_find", args{"text": "Total 121"}, "2 matches")

	open("/noted.pdf", pdfOf("", `/Annots[<</Subtype/FreeText/Rect[50 600 300 640]/Contents(Rejected by legal)/DA(/Helv 12 Tf)>>
		<</Subtype/Text/Rect[50 500 70 520]/Contents(Ask Kim)>><</Subtype/FreeText/F 2/Rect[50 400 300 440]/Contents(Withdrawn)/DA(/Helv 12 Tf)>>]`,
		textAt(50, 800, "Contract")))
	agent.OK("browser_read", nil, "Contract\nNote: Rejected by legal\nNote: Ask Kim").Omits("Withdrawn").Omits("scanned")
	agent.OK("browser_find", args{"text": "rejected"}, "1 match")
}

func TestAPDFThatCannotBeReadIsNamed(t *testing.T) {
	agent := rig.Begin(t)
	open := func(name, file string) {
		rig.ServeAs(agent.Site, name, http.StatusOK, file, "Content-Type", "application/pdf")
		agent.OK("browser_navigate", args{"url": agent.Site.URL(name)}, "This is a PDF")
	}
	open("/scan.pdf", pdfOf("", "", onlyAPicture))
	agent.OK("browser_read", nil, "scanned", "browser_screenshot").Omits("```")
	agent.OK("browser_find", args{"text": "total"}, "scanned")

	key := strings.Repeat("5a", 32)
	open("/locked.pdf", pdfOf("/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<"+key+">/U<"+key+">>>", "", onlyAPicture))
	agent.Fails("browser_read", nil, "RESTRICTED_PAGE", "encrypted")

	open("/form.pdf", pdfOf("", "/Annots[<</Subtype/Widget/Rect[9 9 99 30]/FT/Tx/T(Town)/V(Ghent)>>]", onlyAPicture))
	agent.OK("browser_read", nil, "Town: Ghent")

	var isSpent atomic.Bool
	agent.Site.Handle("/once.pdf", func(w http.ResponseWriter, _ *http.Request) {
		if w.Header().Set("Cache-Control", "no-store"); isSpent.Swap(true) {
			w.WriteHeader(http.StatusGone)
		}
		_, _ = io.WriteString(w, statement)
	})
	agent.OK("browser_navigate", args{"url": agent.Site.URL("/once.pdf")})
	agent.Fails("browser_read", nil, "RESTRICTED_PAGE", "does not give again (HTTP 410)")

	open("/torn.pdf", statement[:60])
	agent.Fails("browser_read", nil, "RESTRICTED_PAGE", "damaged")

	// The file's end never comes, so only a refusal that does not wait for it can pass.
	agent.Site.Handle("/huge.pdf", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", "900000000")
		w.Header().Set("Cache-Control", "no-store")
		_, _ = io.WriteString(w, statement+strings.Repeat(" ", 8000))
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	agent.OK("browser_navigate", args{"url": agent.Site.URL("/huge.pdf")})
	agent.Fails("browser_read", nil, "LIMIT_EXCEEDED", "over 25 MB")
}

func TestAPDFThatChromeHasPrintedIsRead(t *testing.T) {
	agent := rig.Open(t, `<h1>Café menu</h1><p style="break-before: page">Soup of the day, 4.20 €</p>
		<table cellpadding="12" style="break-before: page"><tr><th>Item<th>Debit<th>Credit<tr><td>Rent<td align="right">500<td>
		<tr valign="top"><td>Refund of the deposit for the flat<br>in Ghent<td><td align="right">500</table>
		<p style="columns: 2; margin-top: 6em">`+strings.Repeat("Left words run on for a while. ", 9)+
		`<span style="display: block; break-before: column">`+strings.Repeat("Right words do so too. ", 9)+`</span>
		<p style="break-before: page">Tea $19<sup>99</sup>, 10<sup>3</sup> cups, <big>$5</big><small>49</small>, 1<b>2</b> on the 1<sup>st</sup>
		<p style="font-size: 40px">$7<span style="font-size: 14px; vertical-align: top">95</span>
		<h1 style="letter-spacing: 4px">ACCOUNT STATEMENT</h1><p style="letter-spacing: 4px">END OF 2024 (NET)<p>A B C D<p>ABCD
		<p style="text-shadow: 1px 1px gray, -2px -2px red">Shadowed <b>sum</b> 450
		<p dir="rtl">שלום עולם 123 סך הכל<p dir="rtl">שלום Acme Ltd סך 1,200.50 (הכל).<p>Pay שלום 12 עולם today<p dir="rtl">مرحبا 123 بالعالم`)
	agent.OK("browser_screenshot", args{"filePath": "menu.pdf"})
	printed, err := os.ReadFile(filepath.Join(agent.Dir, "menu.pdf"))
	rig.Must(t, err)
	rig.ServeAs(agent.Site, "/menu.pdf", http.StatusOK, string(printed))
	agent.OK("browser_navigate", args{"url": agent.Site.URL("/menu.pdf")})
	agent.OK("browser_read", nil, "Page 1 of 4\n\nCafé menu", "Page 2 of 4\n\nSoup of the day, 4.20 €",
		"Item\tDebit\tCredit\nRent\t500\nRefund of the deposit for the flat\t\t500\nin Ghent").Match(`(Left[^R]*while\.\nRight[^L]*## Page 4)`)
	agent.OK("browser_read", nil, "Tea $19^99, 10^3 cups, $5 49, 12 on the 1st\n$7^95\n", "\nACCOUNT STATEMENT\nEND OF 2024 (NET)\nA B C D\nABCD\n",
		"\nShadowed sum 450\n", "\nשלום עולם 123 סך הכל\n", "\nשלום Acme Ltd סך 1,200.50 (הכל).\n", "\nPay שלום 12 עולם today\n", "\nمرحبا 123 بالعالم")
	agent.OK("browser_find", args{"text": "account statement"}, "1 match")
}

func TestWhatHasNoDOMIsNamed(t *testing.T) {
	agent := rig.Open(t, `<canvas style="position: fixed; inset: 0; width: 100%; height: 100%"></canvas>`)
	agent.OK("browser_snapshot", nil, "drawn on a canvas", "browser_screenshot")
	agent.OK("browser_read", nil, "drawn on a canvas").Omits("```")
	for html, named := range map[string]string{
		`<canvas width="480" height="320">Needs a canvas</canvas>`:                                            "drawn on a canvas",
		`<p><template shadowrootmode="closed"><canvas style="width: 99vw; height: 90vh"></canvas></template>`: "drawn on a canvas",
		`<video controls width="640" height="360"></video>`:                                                   "This is a video",
	} {
		agent.Visit(html).Says(named)
		agent.OK("browser_read", nil, named)
	}
	agent.Visit(`<video style="width: 99vw; height: 90vh"></video><h1>Welcome</h1>`).Omits("This is a video")
	for kind, named := range map[string]string{"image/gif": "This is an image", "video/webm": "This is a video"} {
		rig.ServeAs(agent.Site, "/"+kind, http.StatusOK, "GIF89a", "Content-Type", kind)
		agent.OK("browser_navigate", args{"url": agent.Site.URL("/" + kind)}, named)
		agent.OK("browser_read", nil, named, "browser_screenshot")
		agent.OK("browser_find", args{"text": "cat"}, named)
	}
}

func TestAWordThatAPDFBreaksIsFound(t *testing.T) {
	agent := rig.Begin(t)
	file := pdfOf("", "", textAt(50, 800, "The sum is pay-", "able to a well-", "known bank in 10-", "20 days, and payable once."))
	rig.ServeAs(agent.Site, "/terms.pdf", http.StatusOK, file, "Content-Type", "application/pdf")
	agent.OK("browser_navigate", args{"url": agent.Site.URL("/terms.pdf")})
	agent.OK("browser_find", args{"text": "payable"}, "2 matches", `[line=1] [value="The sum is payable to a well-"]`)
	agent.OK("browser_find", args{"text": "well-known bank"}, "1 match", "[line=2]")
	agent.OK("browser_find", args{"text": "1020"}, "Nothing matches")
}
