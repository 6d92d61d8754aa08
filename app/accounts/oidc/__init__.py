"""Single sign-on by OpenID Connect: the authorization code flow, with discovery and PKCE."""
