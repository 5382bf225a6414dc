package diag

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"offstage/e2e/rig"
)

// In the map, the script's first line is line 5 of cart.ts, its second is a library's, and its third is line 9.
const (
	cartScript = "function total() { null.items }\nfunction each(run) { run() }\nfunction pay() { console.log('paying'); each(() => each(total)) }\n"
	cartMap    = `{"version": 3, "sources": ["../src/cart.ts", "../vendor/each.js"], "ignoreList": [1], "names": [], "mappings": "AAIA;ACJA;ADQA"}`
	payButton  = `<button onclick="pay()">Pay</button>`
)

func serveScript(site *rig.Site, path, text string, headers ...string) {
	rig.ServeAs(site, path, http.StatusOK, text, append(headers, "Content-Type", "text/javascript")...)
}

func inlineMap(text string) string {
	return "//# sourceMappingURL=data:application/json;base64," + base64.StdEncoding.EncodeToString([]byte(text))
}

func TestAStackNamesTheProjectsOwnLines(t *testing.T) {
	agent := rig.Begin(t)
	site := agent.Site
	serveScript(site, "/js/inline.js", cartScript+inlineMap(cartMap))
	serveScript(site, "/js/sibling.js", cartScript+"//# sourceMappingURL=cart.map")
	serveScript(site, "/js/header.js", cartScript, "SourceMap", "/js/cart.map")
	serveScript(site, "/js/index.js", "\n\n"+cartScript+"//# sourceMappingURL=index.map")
	evaluated := cartScript + inlineMap(cartMap) + "\n//# sourceURL=webpack-internal:///./src/cart.ts\n"
	serveScript(site, "/js/eval.js", fmt.Sprintf("(0, eval)(%q)", evaluated))
	serveScript(site, "/js/index.map", `{"version": 3, "sections": [{"offset": {"line": 2, "column": 0}, "map": `+cartMap+`}]}`)
	var fetches atomic.Int32
	site.Handle("/js/cart.map", func(w http.ResponseWriter, _ *http.Request) {
		fetches.Add(1)
		fmt.Fprint(w, cartMap)
	})

	for _, kind := range []string{"sibling", "inline", "header", "index", "eval"} {
		agent.Visit(payButton + `<script src="/js/` + kind + `.js"></script>`)
		agent.Click("button")
		if kind == "sibling" && fetches.Load() > 0 {
			t.Fatal("a map was fetched before any frame was shown")
		}
		agent.OK("browser_get_console_logs", nil, `"paying" at pay (src/cart.ts:9:1)`,
			"at total (src/cart.ts:5:1)\n    … 1 library frame\n    at ", "at pay (src/cart.ts:9:1)", "[not mapped: no source map]")
		agent.OK("browser_network_requests", nil).Omits(".map")
	}
	agent.NeverAttached()

	agent.Visit(payButton + `<script src="/js/sibling.js"></script>`)
	agent.OK("browser_advanced_mode", args{"enable": true})
	agent.OK("browser_mock", args{"blockUnmatched": true})
	agent.OK("browser_click", args{"target": "button", "include": "console"}, "src/cart.ts:5:1")
	agent.OK("browser_mock", nil).Omits("/js/")
}

func TestAFrameThatCannotBeMappedSaysWhy(t *testing.T) {
	agent := rig.Begin(t, "--block-origin", "maps.localhost")
	site := agent.Site
	serveScript(site, "/huge.map", strings.Repeat(" ", 21<<20))
	serveScript(site, "/broken.map", "<html>")
	site.Handle("/forbidden.map", func(http.ResponseWriter, *http.Request) { t.Error("a forbidden site was asked for a map") })
	for link, why := range map[string]string{
		"/gone.map": "answered 404", "/huge.map": "over 20 MiB", "/broken.map": "cannot be read",
		strings.Replace(site.URL("/forbidden.map"), "127.0.0.1", "maps.localhost", 1): "the site rules forbid",
	} {
		serveScript(site, "/cart.js", cartScript+"//# sourceMappingURL="+link)
		agent.Visit(payButton + `<script src="/cart.js"></script>`)
		agent.Click("button")
		agent.OK("browser_get_console_logs", nil, "/cart.js:1:", "[not mapped: ", why)
	}

	serveScript(site, "/js/cart.map", cartMap)
	serveScript(site, "/js/cart.js", cartScript+"//# sourceMappingURL=cart.map")
	agent.Visit(payButton + `<script src="/js/cart.js"></script>`)
	agent.Click("button")
	serveScript(site, "/js/cart.js", "function rewritten() {}\n//# sourceMappingURL=cart.map")
	agent.OK("browser_get_console_logs", nil, "has changed since it ran").Omits("cart.ts")
}

func TestALongTaskAndARuleNameTheirSource(t *testing.T) {
	agent := rig.Begin(t)
	serveScript(agent.Site, "/js/slow.js", "function spin() { for (const end = Date.now() + 200; Date.now() < end;); }\n"+inlineMap(cartMap))
	rig.ServeAs(agent.Site, "/css/shop.css", http.StatusOK, "p{color:blue}\n.price{color:red;margin:0}\n/*# sourceMappingURL=shop.map */",
		"Content-Type", "text/css")
	serveScript(agent.Site, "/css/shop.map", `{"version": 3, "sources": ["../shop.scss"], "names": [], "mappings": "AAAA;AAEA",
		"sourcesContent": ["p { color: blue }\n\n.price {\n  margin: 0;\n  color: $warning;\n}"]}`)
	rig.ServeAs(agent.Site, "/plain.css", http.StatusOK, "p { top: 1px }\n@media screen {\n  P {\n    top: 2px;\n  }\n}", "Content-Type", "text/css")
	agent.Visit(`<link rel="stylesheet" href="/css/shop.css"><link rel="stylesheet" href="/plain.css"><p class="price">3</p>
		<script src="/js/slow.js"></script><script>addEventListener("load", spin)</script>`)
	agent.OK("browser_inspect", args{"targets": []string{"p"}, "styles": []string{"color", "top"}}, "in shop.scss:5\n", "in plain.css:4 [not mapped: ")
	tracing.Lock()
	defer tracing.Unlock()
	agent.OK("browser_perf_trace", args{"action": "start", "reload": true, "autoStop": true, "filePath": "./slow.json"}, `"spin" at src/cart.ts:5`)
	agent.OK("browser_perf_trace", args{"action": "analyze", "filePath": "./slow.json"}, "/js/slow.js:1 [not mapped: the trace was read from a file]")
}
