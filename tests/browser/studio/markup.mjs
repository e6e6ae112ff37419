export const MARKUP =
  '<marquee>a</marquee><img src=x onerror="alert(1)"><script>alert(2)</script> [b](javascript:alert(3)) &amp;';
