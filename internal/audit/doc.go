// Package audit is the layer that owns the audits, with their findings, their own requests and the crawler.
// Its packages may import each other, visual and the layers below it.
package audit
