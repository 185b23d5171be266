// Package feed reads RSS 0.9 to 2.0 and Atom into a tree like that of any page.
//
// Real feeds are often not XML: they have bare ampersands, HTML's entities, unescaped tags, or no end. So HTML's
// tokenizer, which never fails, finds the fields of the feed and of each entry. Each entry then becomes a heading
// that links to it, a line with its date and other short fields, and its text. That text is HTML, and is parsed
// apart from all other, so that nothing that it leaves open reaches the next entry. The whole is normalised once.
package feed
