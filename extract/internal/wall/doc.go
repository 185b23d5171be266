// Package wall tells a page from what stands between a visitor and it: a bot check, a login prompt, a cookie notice,
// an app's shell, a paywall.
//
//  1. [ReadSigns] looks at the tree before selection prunes it. It asks whether only a preview is free (preview.go).
//     If the page is short, it also measures what the page says in its own words, apart from links, footers and
//     prompts (own.go), notes how it is built (signs.go, checks.go), and looks for its content's address (source.go).
//  2. [Signs.IsWall] judges the selected text, first by those signs and then by its words (phrases.go). A wall is
//     always short, so an article about bot checks is content.
//  3. Where the signs fall short of that, [Signs.MayBeShell] and [Signs.MayBeLogin] let the answer say so.
//
// [LandingOf] judges by its address alone where a redirect led (landing.go).
package wall
