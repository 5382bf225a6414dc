package wire

// FindOverflowWithoutBar takes the page's scrollbar away for good, and measures as FindOverflow does. It is for a scratch tab.
var FindOverflowWithoutBar = probeOp[None, Overflow]("inspect", "overflowWithoutBar")
