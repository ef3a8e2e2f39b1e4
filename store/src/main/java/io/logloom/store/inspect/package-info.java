/** Looks at what a manifest names, and changes nothing: whether it is whole, and how much it is. */
package io.logloom.store.inspect;
