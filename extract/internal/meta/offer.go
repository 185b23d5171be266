package meta

import (
	"cmp"
	"strconv"
	"strings"

	"webfetch/extract/internal/dom"
)

// Offer is what a product's page states, for machines, that the product costs. No visitor need see
// it, so it holds nothing but numbers, a currency code and words of our own.
type Offer struct {
	Price, Highest string // Highest is empty unless the variants differ
	Currency       string
	Stock          string
}

func (o Offer) String() string {
	line := "Listed price: " + o.Price
	if o.Highest != "" {
		line += " to " + o.Highest
	}
	if o.Currency != "" {
		line += " " + o.Currency
	}
	if o.Stock != "" {
		line += ", " + o.Stock
	}
	return line
}

// offers gathers the offers of one product's variants.
type offers struct {
	lowest, highest float64
	currency, stock string
	mixedStock      bool
}

// addLinked takes the "offers" of JSON-LD: an Offer, an AggregateOffer or a list of them.
func (o *offers) addLinked(value any) {
	switch v := value.(type) {
	case []any:
		for _, offer := range v {
			o.addLinked(offer)
		}
	case map[string]any:
		terms := v
		specified, isSpecified := firstOf(v["priceSpecification"]).(map[string]any)
		if isSpecified && v["price"] == nil {
			terms = specified
		}
		currency := cmp.Or(textOf(terms["priceCurrency"]), textOf(v["priceCurrency"]))
		for _, price := range [...]any{terms["price"], v["lowPrice"], v["highPrice"]} {
			o.add(price, currency, textOf(v["availability"]))
		}
	}
}

func firstOf(value any) any {
	if list, ok := value.([]any); ok && len(list) > 0 {
		return list[0]
	}
	return value
}

// add takes one variant's price, a number or a text. Those in another currency than the first are passed over.
func (o *offers) add(price any, currency, availability string) {
	const absurd = 1e12
	amount, _ := price.(float64)
	if text, ok := price.(string); ok {
		amount = parseAmount(text)
	}
	isPlausible := amount > 0 && amount < absurd
	if !isPlausible {
		return
	}
	currency = currencyCode(currency)
	stock := stockOf(availability)
	switch {
	case o.lowest == 0:
		*o = offers{lowest: amount, highest: amount, currency: currency, stock: stock}
	case currency == o.currency:
		o.lowest = min(o.lowest, amount)
		o.highest = max(o.highest, amount)
		o.mixedStock = o.mixedStock || stock != o.stock
	}
}

// currencyCode returns text in capitals if it is three letters, and else "".
func currencyCode(text string) string {
	code := strings.ToUpper(strings.TrimSpace(text))
	if len(code) != len("EUR") || strings.ContainsFunc(code, func(r rune) bool { return r < 'A' || r > 'Z' }) {
		return ""
	}
	return code
}

// parseAmount reads 1299.5, 1,299.50 and 1.299,50. It gives 0 for 1,299 and 1.299, which read two ways.
func parseAmount(text string) float64 {
	text = strings.TrimSpace(text)
	if point := strings.LastIndexAny(text, ".,"); point >= 0 {
		whole, fraction := text[:point], text[point+1:]
		mayBeThousands := len(fraction) == 3 && len(whole) <= 3 && !strings.ContainsAny(whole, ".,")
		isRepeated := strings.IndexByte(whole, text[point]) >= 0
		if mayBeThousands || isRepeated {
			return 0
		}
		text = strings.ReplaceAll(strings.ReplaceAll(whole, ",", ""), ".", "") + "." + fraction
	}
	amount, _ := strconv.ParseFloat(text, 64)
	return amount
}

func stockOf(availability string) string {
	switch dom.Fold(availability[strings.LastIndexByte(availability, '/')+1:]) {
	case "instock":
		return "in stock"
	case "outofstock", "soldout", "oos":
		return "out of stock"
	case "preorder", "presale":
		return "on pre-order"
	case "backorder":
		return "on back order"
	case "discontinued":
		return "discontinued"
	}
	return ""
}

// offerOf prefers JSON-LD to meta tags. A page that lists several products, or reviews one, has no offer of its own.
func offerOf(tags metaTags, linked linkedData, types string) Offer {
	o := linked.offers
	if o.lowest == 0 {
		price := tags.first("product:price:amount", "og:price:amount")
		currency := tags.first("product:price:currency", "og:price:currency")
		o.add(price, currency, tags.first("product:availability", "og:availability"))
	}
	if o.lowest == 0 || linked.otherProducts || dom.ContainsAny(types, "newsarticle", "blogposting", "collectionpage") {
		return Offer{}
	}
	offer := Offer{Price: formatAmount(o.lowest), Currency: o.currency}
	if o.highest > o.lowest {
		offer.Highest = formatAmount(o.highest)
	}
	if !o.mixedStock {
		offer.Stock = o.stock
	}
	return offer
}

// formatAmount writes at least two decimals, or none.
func formatAmount(amount float64) string {
	text := strconv.FormatFloat(amount, 'f', -1, 64)
	if strings.IndexByte(text, '.') == len(text)-2 && len(text) > 1 {
		text += "0"
	}
	return text
}
