@param dev.deltaload.server.console.Workbench.Page<?> page
<nav class="pager" aria-label="Pages">
  <span class="dl-muted grow">${page.range()}</span>
  @if(!page.previous().isEmpty())<a class="button" rel="prev" href="${page.previous()}#workbench">Previous</a>@endif
  @if(!page.next().isEmpty())<a class="button" rel="next" href="${page.next()}#workbench">Next</a>@endif
  @if(!page.last().isEmpty())<a class="button" href="${page.last()}#workbench">Last</a>@endif
</nav>
