@param String status
<span class="pill ${status}">${status}</span>
