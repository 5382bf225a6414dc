package page

import (
	"testing"

	"offstage/e2e/rig"
)

func TestTextDrawnUnderAriaHiddenIsRead(t *testing.T) {
	agent := rig.Open(t, `<style>#screen span { display: inline-block } #lines div { position: absolute }</style>
		<div id="screen" aria-hidden="true" style="white-space: pre"><div><span>$ ma</span><span>k</span><span>e all</span></div></div>
		<div id="lines" aria-hidden="true" style="position: relative; height: 60px">
			<div style="top: 20px">second line</div><div style="top: 0px">first line</div></div>
		<p>Costs <span aria-hidden="true">12 EUR</span> a month</p>
		<div aria-hidden="true"><span style="opacity: 0">Transparent</span><span style="position: absolute; left: -999px">Measured</span></div>
		<div style="width: 90px; overflow: hidden; white-space: nowrap"><b style="display: inline-block; width: 90px">Slide</b>
			<b aria-hidden="true" style="display: inline-block">Spare</b></div>
		<button onclick="document.querySelector('#screen').insertAdjacentHTML('beforeend', '<div>Built in 3 s</div>')">
			<i aria-hidden="true" style="font-family: Material Icons">play_arrow</i> Run <i aria-hidden="true">›</i></button>`)
	agent.OK("browser_snapshot", nil, `"$ make all"`, "\"first line\"\n- \"second line\"", `"Costs 12 EUR a month"`, `button "Run"`).
		Omits("Transparent", "Measured", "Spare", "play_arrow", "›")
	agent.Click("text=Run", `+ "Built in 3 s"`)
	agent.OK("browser_find", args{"text": "make all"}, "1 match")
}
