// Package embedded finds the content that a page carries as data for its scripts. It knows formats and the usual words
// for fields, but no sites. Data is also a place to hide instructions, so it takes only what is tied to the page.
//
// [Read] works in this order:
//  1. It fills the empty elements that stand for a formula or a quoted post (widgets.go).
//  2. It measures what the markup shows (shown.go). Most pages have their article there, and it stops.
//  3. It searches the scripts for the page's title, its description and the id in its address (sources.go), and has
//     package literal read those that hold one.
//  4. The objects that hold one of the three are the page's own records (records.go). keys.go says what the name of a
//     field suggests, and search.go finds fields by that.
//  5. It takes what the page does not show (content.go): the records' text (body.go) or the description
//     (description.go), their facts (facts.go), posts (posts.go) and lists (entries.go). The less the page shows, the
//     more is taken. Nothing but the description is taken from a page that is marked as paid.
//  6. It writes all that as HTML (passage.go, rich.go, react.go), which the caller parses like any page, so that hidden
//     text is dropped in the one way.
//  7. It reads who made the page, and when, off the same records (byline.go).
//
// budget.go bounds the work.
package embedded
