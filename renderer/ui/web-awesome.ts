/** Web Awesome's elements load after the first picture, which needs none of them. */
export function loadWebAwesome(): Promise<unknown> {
  return Promise.all([
    import('@awesome.me/webawesome/dist/components/dialog/dialog.js'),
    import('@awesome.me/webawesome/dist/components/dropdown/dropdown.js'),
  ]);
}
