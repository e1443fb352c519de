// The peers print banners as they load, which would spoil `--json`.
console.log = () => {};
