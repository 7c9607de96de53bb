"""A window that holds a visitor's session, and reads the site's clock."""


def page_of(visitor, browser, storage=()):
    """The site's local storage starts as `storage`."""
    site = visitor.site
    items = [{"name": name, "value": value} for name, value in dict(storage).items()]
    state = {"origins": [{"origin": site.address, "localStorage": items}]}
    context = browser.new_context(
        base_url=site.address, storage_state=state, reduced_motion="reduce"
    )
    context.add_cookies([{"name": "sessionid", "value": visitor.session, "url": site.address}])
    context.clock.set_system_time(site.now)
    return context.new_page()


def stored(page):
    return page.evaluate("({...localStorage})")
