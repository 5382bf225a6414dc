package page

import (
	"testing"

	"offstage/e2e/rig"
)

func TestReadingKeepsApartWhatIsDrawnApart(t *testing.T) {
	agent := rig.Open(t, `<style>.row { display: flex } .block { display: block }</style>
		<nav class="row"><a href="https://shop.test/">Home</a><a href="https://shop.test/about">About</a></nav>
		<p><strong class="block">Title</strong>Body</p><div style="display: grid"><small>Stock</small><b>12</b><time>2024</time></div>
		<p class="row"><em>Quantity</em>3<b>4</b></p><p>Total<small style="float: right">9</small></p>
		<p>Pay <span style="display: inline-flex"><span>by</span><span>card</span></span> today</p>
		<table><tr><th>Name<th>Seats<tr><td><b class="block">Ann</b><div>Admin</div><td>5</table>
		<table><tr><td><center>Laid</center><center>out</center></table><pre><code class="block">if a:`+"\n"+`  b</code></pre>`)
	agent.OK("browser_read", args{"target": "body", "format": "text"},
		"Home About\nTitle\nBody\nStock\n12\n2024\nQuantity 3 4\nTotal 9\nPay by card today\nName | Seats\nAnn Admin | 5\nLaid\nout\nif a:\n  b")
	agent.OK("browser_read", args{"target": "body"},
		"[Home](https://shop.test/) [About](https://shop.test/about)\n\n**Title**\n\nBody", "| **Ann** Admin | 5 |", "```\nif a:\n  b\n```")
}

func TestLinksAndEmphasesAreValidMarkdown(t *testing.T) {
	agent := rig.Open(t, `<a href="https://shop.test/1"><p>New</p><h3>Lamp</h3><p>Bright</p></a>
		<a href="https://shop.test/2"><div>Desk</div><div>$50</div></a><a href="https://shop.test/3"><div>Chair</div></a>
		<a href="https://shop.test/4"><ul><li>Fast<li>Cheap</ul></a><b><p>Loud</p><p>Louder</p></b>
		<div>See <a href="https://shop.test/5" style="display: inline-block"><div>this</div></a> now</div><p><b>Half</b><strong>way</strong><b>!</b></p>`)
	agent.OK("browser_read", args{"target": "body"}, "New\n\n### [Lamp](https://shop.test/1)\n\nBright\n\n",
		"[Desk $50](https://shop.test/2)\n\n[Chair](https://shop.test/3)\n\n", "-   [Fast](https://shop.test/4)\n-   Cheap\n\nLoud\n\nLouder\n\n",
		"See [this](https://shop.test/5) now\n\n**Halfway!**")
}

func TestMarkdownHasNoEmptyLinksOrItems(t *testing.T) {
	const icon = `<svg width="10" height="10"><rect width="10" height="10"/></svg>`
	agent := rig.Open(t, `<h2>Title <a href="#title" aria-label="Permalink">`+icon+`</a></h2>
		<ul><li><a href="https://shop.test/1" aria-label="Our feed">`+icon+`</a><li><a href="https://shop.test/2"><i class="fa fa-github"></i></a>
		<li><li><a href="https://shop.test/3" style="visibility: hidden">Secret</a><li><a href="https://shop.test/4">`+icon+`</a>
		<li><a href="#/cart" title="Cart">`+icon+`</a></ul><ol><li>One<li><span hidden>Two</span><li>Three</ol>
		<table><tr><th>Name<th>Do<tr><td>Lamp<td><a href="https://shop.test/5" title="Edit">`+icon+`</a>
		<a href="https://shop.test/6" title="Drop">`+icon+`</a></table>`)
	agent.OK("browser_read", args{"target": "body"}, "## Title\n\n-   [Our feed](https://shop.test/1)\n-   [github](https://shop.test/2)\n"+
		"-   [link](https://shop.test/4)\n-   [Cart]("+agent.Site.URL("/#/cart")+")\n\n1.  One\n3.  Three\n",
		"| Lamp | [Edit](https://shop.test/5) [Drop](https://shop.test/6) |")
	agent.OK("browser_read", args{"target": "body", "format": "text"}, "Title\nOne\nThree\nName | Do\nLamp | Edit Drop")
}

func TestMarkdownNamesEachIconOfACellOnce(t *testing.T) {
	const icon = `<svg width="10" height="10"><rect width="10" height="10"/></svg>`
	agent := rig.Open(t, `<table><tr><th>Name<th>Do<tr><td>Lamp<td><button title="Copy">`+icon+`</button>
		<a href="https://shop.test/1" title="Edit"> `+icon+` </a> <button title="Drop">`+icon+`</button></table>
		<div>Just <span style="display: inline-block"><div>`+icon+`</div></span> before</div><table><tbody></tbody></table><p>After</p>`)
	agent.OK("browser_read", args{"target": "body"}, "| Lamp | [Edit](https://shop.test/1) Copy Drop |\n\nJust before\n\nAfter")
}
