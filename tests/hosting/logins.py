import re


def log_in(site, password, headers):
    """Send the admin's login form as a browser would, and return the answer."""
    form = site.request("GET", "/admin/login/", headers=headers)
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form.text)[1]
    fields = {"username": "admin", "password": password, "csrfmiddlewaretoken": token}
    cookie = {"Cookie": f"csrftoken={form.cookies['csrftoken']}"}
    return site.request("POST", "/admin/login/", data=fields, headers=headers | cookie)


def session_headers(site, password=None):
    return {"Cookie": f"sessionid={log_in(site, password or site.admin_password, {}).cookies['sessionid']}"}
