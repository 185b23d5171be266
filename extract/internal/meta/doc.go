// Package meta finds what a page says about itself: title, site, date and offer. It changes nothing in the tree.
//
// [Read] works in this order:
//  1. It gathers what the page states for machines, in meta tags (tags.go) and JSON-LD (linked.go), and lists in one
//     walk the visible elements that may show a title or a date (candidates.go).
//  2. It takes the site's name off the stated titles (site.go, with tab.go for how a tab's text is put together).
//  3. The visible heading that agrees best with what is left is the headline (title.go). Its text is the title, unless
//     it looks like a slogan.
//  4. It reads the date that stands by the headline (byline.go), and weighs it against the stated ones and the one in
//     the address (date.go). calendar.go parses them all. No date is better than a wrong one.
//  5. It reads a product's price (offer.go).
package meta
