/**
 * How people sign in. A Kerberos ticket ({@link io.logloom.master.security.signin.Spnego}), a
 * password ({@link io.logloom.master.security.signin.PasswordChecker}) or a token buys a session,
 * which is a short-lived token of its own. Commands send that as a bearer token, and browsers in a
 * cookie.
 */
package io.logloom.master.security.signin;
