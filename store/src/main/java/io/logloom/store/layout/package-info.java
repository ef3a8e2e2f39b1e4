/** The names of the store's directories and files, which every other package of it goes by. */
package io.logloom.store.layout;
