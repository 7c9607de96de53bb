"""What a site that is serving tells Prometheus."""

from prometheus_client.parser import text_string_to_metric_families

METRICS_TOKEN = "for-the-scraper"


def samples(site):
    scrape = site.http.get("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
    families = text_string_to_metric_families(scrape.raise_for_status().text)
    return [s for family in families for s in family.samples if s.name.startswith("spider_")]


def gauge(site, name):
    return next(sample.value for sample in samples(site) if sample.name == name)


def metric_names(site):
    """With their labels. The `_created` ones are the client library's own."""
    own = [sample for sample in samples(site) if not sample.name.endswith("_created")]
    labels = {f"{sample.name} by {label}" for sample in own for label in sample.labels}
    return sorted({sample.name for sample in own} | labels)
