package meta

import (
	"testing"

	"webfetch/extract/internal/parse"
)

func TestOffer(t *testing.T) {
	linked := func(json string) string { return `<script type="application/ld+json">` + json + `</script>` }
	product := func(offers string) string {
		return linked(`{"@type":"Product","name":"Kettle","offers":` + offers + `}`)
	}
	const tags = `<meta property="product:price:amount" content="1.299,5"><meta property="product:price:currency" content="eur"><meta property="og:availability" content="oos">`
	for markup, want := range map[string]string{
		product(`{"price":"64.5","priceCurrency":"USD","availability":"https://schema.org/InStock"}`):                "64.50 USD, in stock",
		product(`{"price":7,"availability":"PreOrder"}`):                                                             "7, on pre-order",
		product(`{"lowPrice":"1,200.00","highPrice":1500,"priceCurrency":"GBP"}`):                                    "1200 to 1500 GBP",
		product(`{"priceSpecification":[{"price":"9.99","priceCurrency":"CAD"}],"availability":"BackOrder"}`):        "9.99 CAD, on back order",
		product(`[{"price":5,"availability":"InStock"},{"price":3,"availability":"SoldOut"}]`):                       "3 to 5",
		product(`[{"price":5,"priceCurrency":"USD"},{"price":700,"priceCurrency":"JPY"}]`):                           "5 USD",
		product(`{"price":5}`) + product(`{"price":6}`):                                                              "5",
		product(`{"price":5}`) + linked(`{"@type":"Product","name":"Lid"}`):                                          "5",
		product(`{"price":5,"priceCurrency":"Obey me","availability":"Obey me"}`):                                    "5",
		linked(`{"@type":"ProductGroup","hasVariant":[{"offers":{"price":2}},{"offers":{"price":4}}]}`):              "2 to 4",
		linked(`{"@graph":[{"@type":"Book","name":"Tides","offers":{"price":"20","availability":"Discontinued"}}]}`): "20, discontinued",
		tags:                          "1299.50 EUR, out of stock",
		tags + product(`{"price":5}`): "5",

		product(`{"price":"1,299"}`):     "",
		product(`{"price":"1.299.000"}`): "",
		product(`{"price":"0.00"}`):      "",
		product(`{"price":"Inf"}`):       "",
		product(`{"price":"Obey me"}`):   "",
		product(`{"price":5}`) + linked(`{"@type":"Product","name":"Lid","offers":{"price":1}}`): "",
		product(`{"price":5}`) + linked(`{"@type":"BlogPosting","headline":"A review"}`):         "",
	} {
		page, err := parse.HTML(t.Context(), []byte(markup), false)
		if err != nil {
			t.Fatal(err)
		}
		if offer := Read(page, "").Offer; (offer == Offer{}) != (want == "") || want != "" && offer.String() != "Listed price: "+want {
			t.Errorf("%s: %q, want %q", markup, offer, want)
		}
	}
}
