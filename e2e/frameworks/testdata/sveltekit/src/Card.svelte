<script>
  import { total } from "./total.js";

  let { name } = $props();
  function buy() {
    console.log("buying", name);
    total(undefined);
  }
</script>

<section>
  <p class="price">{name} costs 3</p>
  <button type="button" onclick={buy}>Buy</button>
</section>

<style>
  .price {
    margin: 0;
    color: #123456;
  }
</style>
