# What an operator can do about a service's refusal, by its status or by a code in its answer.
# Any other refusal is about that one request. The fix for 404 also serves where nothing readable comes.
searxng:
  "401": Put its user and password in search.url.
  "403": Add json to search.formats in SearXNG's settings.yml.
  "404": Check that SearXNG runs, and that search.url is its address.
  "429": Turn server.limiter off in SearXNG's settings.yml, or add PassTo's address to its pass_ip.
brave:
  SUBSCRIPTION_TOKEN_INVALID: Check search.api_key.
  OPTION_NOT_IN_PLAN: Give search.api_key a key of Brave's Search plan.
  "401": Check search.api_key.
  "402": Check the account's credit.
  "404": Check the network, and search.url if it is set.
  "429": Check the limits of the account's plan.
images:
  billing_hard_limit_reached: Check the account's credit.
  model_not_found: Check images.model.
  "401": Check images.api_key.
  "402": Check the account's credit.
  "403": Check that images.api_key may use images.model.
  "404": Check the network, images.model and images.base_url, which usually ends in /v1.
  "429": Check the account's credit and limits.
